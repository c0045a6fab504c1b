//! Comments of every form between any two tokens, through edits of every kind.

use fastrand::Rng;
use lissom::{Node, Step, StepKind};

use super::*;

/// Each version 1 file three times over with numbered comments, and how many it has.
fn commented_files() -> impl Iterator<Item = (&'static str, String, usize)> {
    const FORMS: [&str; 7] = [
        "/* # */",
        "// #\n",
        "\n// #\n",
        "\n\n  // # \"(\n",
        "/* # \n ), \" /* [ */ */",
        "/* # // */\n",
        "// # /*\n",
    ];
    let mut random = Rng::with_seed(3);
    VERSION_1.into_iter().cycle().take(3 * VERSION_1.len()).map(move |text| {
        let (mut commented, mut count, mut is_quoted, mut last) = (String::new(), 0, false, ' ');
        let rarity = random.choice([3, 8, 30]).unwrap();
        for letter in text[text.find("(\n").unwrap()..].chars() {
            let is_boundary = !is_quoted && ("([{,:".contains(last) || "([)]},:".contains(letter));
            while is_boundary && random.u8(..rarity) == 0 {
                count += 1;
                commented += &random.choice(FORMS).unwrap().replace('#', &format!("<{count}>"));
            }
            is_quoted ^= letter == '"' && last != '\\';
            commented.push(letter);
            last = letter;
        }
        (text, commented, count)
    })
}

/// Each is there once, and has not become part of another.
fn assert_has_comments(text: &str, count: usize) {
    let number = |rest: &str| rest.split_once('>')?.0.parse::<usize>().ok();
    let mut found: Vec<_> = text.split('<').filter_map(number).collect();
    found.sort_unstable();
    assert!(found.into_iter().eq(1..=count), "{text}");
    for (_, comment) in text.lines().filter_map(|line| line.split_once("// <")) {
        assert!(!comment.contains('<'), "{comment} in {text}");
    }
}

#[test]
fn a_comment_between_any_two_tokens_survives_once() {
    for (text, commented, count) in commented_files() {
        let document = from_ron(&commented).unwrap();
        let written = to_ron(&document);
        assert_has_comments(&written, count);
        let again = from_ron(&written).unwrap();
        assert_eq!(again.scene, from_ron(text).unwrap().scene);
        assert_eq!(to_ron(&again), written);
        assert_eq!(saved_like(&document, &commented), commented);
    }
}

#[test]
fn among_any_comments_one_change_changes_one_line() {
    for (_, commented, _) in commented_files() {
        let mut document = from_ron(&commented).unwrap();
        let Some(node) = Arc::make_mut(&mut document.scene.nodes).last_mut() else { continue };
        node.opacity = 0.375;
        let saved = saved_like(&document, &commented);
        assert!(new_lines(&commented, &saved) <= 2, "{commented}\nbecame\n{saved}");
    }
}

#[test]
fn no_edit_loses_a_comment_or_changes_what_is_saved() {
    let random = &mut Rng::with_seed(4);
    for (_, mut text, count) in commented_files() {
        let mut document = from_ron(&text).unwrap();
        for round in 0..6 {
            let mut draft = document.clone();
            edit(&mut draft, random);
            if draft.compile().is_ok() {
                document = draft;
                document.comments.follow(&document.scene);
            }
            if round % 3 == 2 {
                text = saved_like(&document, &text);
                assert_has_comments(&text, count);
            }
        }
    }
}

fn edit(document: &mut Document, random: &mut Rng) {
    let scene = &mut document.scene;
    match random.u8(..6) {
        0 => jumble(Arc::make_mut(&mut scene.nodes), Some(Node::new("new */ // \"")), random),
        1 => jumble(&mut scene.animations, None, random),
        _ => match random.choice(&mut scene.animations).map(|source| &mut source.motion) {
            Some(Motion::Clip(clip)) => edit_clip(Arc::make_mut(clip), random),
            Some(Motion::Timeline(timeline)) => edit_steps(&mut Arc::make_mut(timeline).steps, random),
            _ => {}
        },
    }
}

fn edit_clip(clip: &mut Clip, random: &mut Rng) {
    match (random.u8(..5), random.choice(&mut clip.tracks)) {
        (0, _) => jumble(&mut clip.events, None, random),
        (1, _) | (_, None) => jumble(&mut clip.tracks, None, random),
        (_, Some((_, track))) => {
            let mut keys: Vec<_> = track.keys.iter().collect();
            let new = Key::new(random.f64(), keys[0].value.clone());
            jumble(&mut keys, Some(new), random);
            keys.sort_by_key(|key| key.time);
            Arc::make_mut(track).keys = keys.into_iter().collect();
        }
    }
}

fn edit_steps(steps: &mut Vec<Step>, random: &mut Rng) {
    match (random.u8(..4), random.choice(&mut *steps)) {
        (0, Some(step)) => step.muted ^= true,
        (1, Some(step)) => match step.kind_mut().children_mut() {
            Some(children) => edit_steps(children, random),
            None => *step = StepKind::Parallel(vec![step.clone()]).into(),
        },
        _ => jumble(steps, Some(StepKind::Wait(Time::SECOND).into()), random),
    }
}

/// Takes an item out, and puts it or a `new` one anywhere, or both, or neither.
fn jumble<T>(items: &mut Vec<T>, new: Option<T>, random: &mut Rng) {
    let taken = random.choice(0..items.len()).map(|index| items.remove(index));
    for item in [taken, new].into_iter().flatten() {
        if random.bool() {
            items.insert(random.usize(..=items.len()), item);
        }
    }
}
