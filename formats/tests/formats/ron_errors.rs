use lissom_formats::from_ron;

use crate::support::*;

/// The error in `text` once the first `old` is `new`.
fn error(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old));
    from_ron(&text.replacen(old, new, 1)).unwrap_err().to_string()
}

const TRACK: &str = "animation `all`, track `rig/ball.left/translation.x`";

#[test]
fn a_misspelt_word_is_pointed_at_with_a_suggestion() {
    assert_eq!(
        error(CLIP, "tangent: Flat", "tangnet: Flat"),
        format!("line 14, column 45: {TRACK}, key 3: unknown field `tangnet`; did you mean `tangent`?")
    );
    assert_eq!(
        error(CLIP, "PingPong", "pingpong"),
        format!(
            "line 11, column 72: {TRACK}, `after`: unknown extrapolation `pingpong`; did you mean `PingPong`?"
        )
    );
    assert_eq!(
        error(SHAPES, "size", "radius"),
        "line 4, column 34: node `box`, `shape`: unknown field `radius`; expected one of `size`"
    );
}

#[test]
fn what_compiling_refuses_is_traced_to_its_line() {
    for (text, old, new, start, end) in [
        (CLIP, "time: 0.5", "time: 0.05", "line 13, ", "keys must be in order"),
        (CLIP, "value: 2.0", "value: (2, 3)", "line 14, column 40: ", "needs 1"),
        (CLIP, "  9.0,", "  (9, 9),", "line 30, column 21: ", "needs 1"),
        (CLIP, "left/scale", "left/scael", "line 18, ", "did you mean `scale`?"),
        (CLIP, "left/scale", "lfet/scale", "line 18, ", "did you mean `rig/ball.left`?"),
        (
            NODES,
            "\"elbow\", parent: \"arm\"",
            "\"elbow\", parent: \"ram\"",
            "line 12, ",
            "did you mean `arm`?",
        ),
        (SHAPES, "\"limb\"", "\"box\"", "line 6, ", "`box` is used twice"),
        (BLEND, "\"a\")", "\"a\", parent: \"b\")", "line 4, ", "a → b → a"),
        (NODES, "node: 7", "model: 1, node: 7", "line 11, ", "no model at index 1"),
        (TIMELINE, "Play(\"hop\")", "Play(\"hip\")", "line 19, ", "did you mean `hop`?"),
        (BLEND, "{\"height", "{\"hieght", "line 22, ", "did you mean `height`?"),
        (BLEND, "\"high\", at", "\"huge\", at", "line 14, ", "did you mean `high`?"),
    ] {
        let message = error(text, old, new);
        assert!(message.starts_with(start) && message.ends_with(end), "{new}: {message}");
    }
}

#[test]
fn bad_text_is_refused_with_its_line_and_cause() {
    for (old, new, line, cause) in [
        ("value: 2.0", "value: NaN", 14, "NaN is not allowed"),
        ("value: 2.0", "value: 1e99", 14, "infinite or too large"),
        ("(1.0, 2.0, 3.0)", "(1.0, -inf, 3.0)", 19, "infinite or too large"),
        ("time: 0.5", "time: 1e30", 13, "more than 400 years"),
        ("time: 0.5, ", "", 13, "missing field `time`"),
        ("time: 0.5,", "time: 0.5, time: 0.6,", 13, "duplicate field `time`"),
        ("time: 0.5,", "time: 0.5", 13, "expected a comma or a closing bracket, but found `v`"),
        ("time: 0.5", "time: \"soon\"", 13, "expected a number, but found `\"`"),
        ("left/scale", "left/translation.0", 18, "duplicate track `rig/ball.left/translation.x`"),
        ("rig/ball.left/scale", "scale", 18, "is not a target"),
        ("\"nothing\"", "\"all\"", 49, "duplicate animation `all`"),
        ("Broken(1.0, 2.0)", "Broken(1.0)", 16, "expected two values"),
        ("(0.25, 0.75)", "(0.25, 0.5, 0.75)", 14, "expected 2 numbers, but found 3"),
        ("rate: 10, ", "", 43, "either `keys`, or `rate` and `values`"),
        ("frame_rate: 24", "frame_rate: 0", 3, "a number above zero"),
        ("    version: 1,\n", "", 50, "missing field `version`"),
    ] {
        let message = error(CLIP, old, new);
        assert!(
            message.starts_with(&format!("line {line}, ")) && message.contains(cause),
            "{new}: {message}"
        );
    }
}

#[test]
fn a_newer_version_is_reported_before_anything_that_it_explains() {
    for text in
        ["(version: 2, lights: [])", "(lights: [Spot(watts: 40)], nodes: 3, version: 2)", "(version: 2, @"]
    {
        assert!(from_ron(text).unwrap_err().cause.starts_with("version 2 is newer"), "{text}");
    }
}

#[test]
fn endless_nesting_is_refused() {
    for opening in ["Sequence([", "Muted(Cascade(every: 1, steps: [", "Muted(", "Wait(((((", "Tween(to: [["] {
        let text = format!("(animations: {{\"a\": Timeline([{}", opening.repeat(20_000));
        assert_eq!(from_ron(&text).unwrap_err().position.unwrap().line, 1);
    }
}

#[test]
fn a_file_cut_short_anywhere_is_an_error() {
    let whole = TIMELINE.trim_end();
    assert!((0..whole.len()).all(|length| from_ron(&whole[..length]).is_err()));
}
