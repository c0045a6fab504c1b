use lissom::{Clip, FrameRate, Interpolation, Key, Node, Scene, Track};
use lissom_formats::Document;

use crate::support::exported;

#[test]
fn each_frame_is_a_row_and_names_stay_text() {
    let fade = Track::new([Key::new(0.0, 0.0).interpolation(Interpolation::Linear), Key::new(0.8, 0.8)]);
    let scene = Scene::new([Node::new("=A1"), Node::new("still")])
        .with("say \"hi\", twice", Clip::new().track("=A1/opacity", fade))
        .with("@pose", Clip::new());
    let document = Document { frame_rate: FrameRate::new(2, 1).unwrap(), ..scene.into() };
    let rows = [
        "animation,frame,time,'=A1/opacity",
        "\"say \"\"hi\"\", twice\",0,0.0,0.0",
        "\"say \"\"hi\"\", twice\",1,0.5,0.5",
        "\"say \"\"hi\"\", twice\",2,1.0,0.8",
        "'@pose,0,0.0,1.0",
    ];
    assert_eq!(String::from_utf8(exported(&document, "a.csv").0).unwrap(), rows.join("\r\n") + "\r\n");
}

#[test]
fn a_table_past_the_limit_is_refused() {
    let (folder, century) =
        (tempfile::tempdir().unwrap(), crate::support::document_of(Clip::new().length(3e9)));
    assert!(
        lissom_formats::save(&century, folder.path().join("a.csv"))
            .unwrap_err()
            .cause
            .contains("past the limit")
    );
}
