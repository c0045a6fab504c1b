//! Buffer views compressed by meshoptimizer.

use bytemuck::cast_slice_mut;
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::json::{Compression, View};
use crate::{Error, limits};

/// No stream is smaller than its data by more than this, so a count that says otherwise is false.
const BEST_RATIO: u64 = 1024;

/// Views may share their packed bytes, so a small file can unpack to any size.
pub fn check_size(views: &[View]) -> Result<(), Error> {
    let packed = views.iter().filter_map(|view| view.extensions.meshopt.as_ref());
    if packed.map(|how| how.count.0 as f64 * how.byte_stride.0 as f64).sum::<f64>()
        > limits::FILE_BYTES as f64
    {
        return Err(Error::new(format!("it unpacks past the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    Ok(())
}

pub fn decode(how: &Compression, packed: &[u8]) -> Result<Vec<u8>, Error> {
    let (count, stride) = (how.count.0, how.byte_stride.0);
    let damaged = || Error::new("its meshopt-compressed data is damaged");
    if count as u64 * stride as u64 > packed.len() as u64 * BEST_RATIO {
        return Err(damaged());
    }
    // Words, so that the buffer is aligned for every filter.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let is_whole = match (how.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            vertexcodec::decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, packed).is_ok()
        }
        ("TRIANGLES", 2) if count % 3 == 0 => {
            indexcodec::decode_index_buffer::<u16>(&mut cast_slice_mut(&mut words)[..count], packed).is_ok()
        }
        ("TRIANGLES", 4) if count % 3 == 0 => indexcodec::decode_index_buffer(&mut words, packed).is_ok(),
        ("INDICES", 2) => {
            indexcodec::decode_index_sequence::<u16>(&mut cast_slice_mut(&mut words)[..count], packed).is_ok()
        }
        ("INDICES", 4) => indexcodec::decode_index_sequence(&mut words, packed).is_ok(),
        (mode, _) => return Err(Error::new(format!("meshopt has no mode {mode} with a stride of {stride}"))),
    };
    if !is_whole {
        return Err(damaged());
    }
    match (how.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => vertexfilter::decode_filter_exp(&mut words),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(&mut words)),
        (filter, _) => {
            return Err(Error::new(format!("meshopt has no filter {filter} with a stride of {stride}")));
        }
    }
    Ok(cast_slice_mut(&mut words)[..count * stride].to_vec())
}
