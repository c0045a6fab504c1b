//! What longer runs have found.

use lissom::{Clip, Key, Library, Node, Packing, Reach, Scene, Time, Track};
use lissom_formats::{from_ron, to_ron};

use super::{HEADER, sealed};
use crate::support::document_of;

#[test]
fn a_limb_with_a_bone_of_no_finite_length_is_left_unbent() {
    const MARKER: f32 = 1.234_567;
    let bone = |name, parent| Node { translation: [1.0, 0.0, 0.0], ..Node::child(name, parent) };
    let hand = Node { reach: Some(Reach::new("cup")), ..bone("hand", "elbow") };
    let scene = Scene::new([Node::new("cup"), Node::new("arm"), bone("elbow", "arm"), hand])
        .with("it", Clip::new().track("hand/translation.x", Track::new([Key::new(0.0, MARKER)])));
    for number in [f32::NAN, f32::INFINITY] {
        let mut content = scene.bake(Packing::Exact).unwrap().split_off(HEADER);
        let place = content.array_windows().position(|own| *own == MARKER.to_le_bytes()).unwrap();
        content[place..place + 4].copy_from_slice(&number.to_le_bytes());
        let library = Library::from_baked(&sealed(&content)).unwrap();
        let mut pose = library.rest_pose();
        library.animations()[0].sample(Time::ZERO, &mut pose);
        assert_eq!(pose.rotation(library.rig().node("elbow").unwrap()), [0.0, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn a_time_years_in_is_saved_as_it_reads_back() {
    let length = Time::SECOND * 199_699_941 + Time::from_seconds(0.200_018_753);
    let text = to_ron(&document_of(Clip::new().length(length)));
    assert_eq!(to_ron(&from_ron(&text).unwrap()), text);
}
