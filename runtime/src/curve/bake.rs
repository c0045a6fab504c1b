//! Curves as bytes.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Bends, Curve, Form, Knots, Outside, Part, Spline};
use crate::codec::{Codec, Damaged, Reader, codec_enums, codec_structs, ensure, write_list};
use crate::cubic::Pace;
use crate::search::TimeIndex;
use crate::{Extrapolation, Time, limits};

impl Codec for TimeIndex {
    fn write(&self, out: &mut Vec<u8>) {
        write_list(self.times(), out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let times: Vec<Time> = input.read()?;
        ensure(
            times.is_sorted() && times.first() >= Some(&Time::ZERO) && times.last() <= Some(&limits::TIME),
        )?;
        Ok(Self::new(times))
    }
}

impl Codec for Knots {
    fn write(&self, out: &mut Vec<u8>) {
        self.index.write(out);
        self.rates.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let knots = Self { index: input.read()?, rates: input.read()? };
        ensure(knots.rates.len() == knots.index.times().len()).map(|()| knots)
    }
}

codec_structs! {
    Pace { leaving, arriving }
    Form { width, is_rotation }
    Outside { mode, change }
}

impl Codec for Spline {
    fn write(&self, out: &mut Vec<u8>) {
        self.knots.write(out);
        self.width.write(out);
        write_list(&self.values, out);
        self.bends.of_every_segment(self.len()).write(out);
        self.paces.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let (knots, width) = input.read()?;
        let (values, bends): (Vec<f32>, _) = input.read()?;
        Ok(Self {
            knots,
            width,
            values: values.into(),
            bends: Bends::new(width, bends),
            paces: input.read()?,
        })
    }
}

codec_enums! {
    Extrapolation { 0 => Hold, 1 => Linear, 2 => Loop, 3 => PingPong, 4 => Offset }
}

/// For a curve of one part, as those of packed clips are.
impl Codec for Curve {
    fn write(&self, out: &mut Vec<u8>) {
        self.form.write(out);
        self.parts[0].content.spline.write(out);
        self.outside.iter().for_each(|outside| outside.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let (form, spline): (Form, Spline) = input.read()?;
        let outside: [Outside; 2] = [input.read()?, input.read()?];
        let (first, last) = (spline.knots.index.first(), spline.knots.index.last());
        ensure(
            form.width == spline.width && spline.len().checked_mul(form.width) == Some(spline.values.len()),
        )?;
        for Outside { mode, change } in &outside {
            let has_change = matches!(mode, Extrapolation::Linear | Extrapolation::Offset);
            ensure(first < last || matches!(mode, Extrapolation::Hold | Extrapolation::Linear))?;
            ensure(!has_change || change.len() == form.width)?;
        }
        let part = Part { start: first, flips: [false; 2], content: Arc::new(spline.into()) };
        Ok(Self { parts: alloc::vec![part], form, first, last, outside, quick: None })
    }
}
