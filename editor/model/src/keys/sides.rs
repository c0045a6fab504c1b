//! Left and right in names.

use std::collections::HashMap;

/// The name for the other side, such as `arm.right` for `arm.left`, `hand_R` for `hand_L` or `rThigh` for `lThigh`.
/// A name with no side in it stays as it is, and so do words such as `upright` and `LAND`.
pub(crate) fn swap_sides(name: &str) -> String {
    let swap = |word: &str| {
        let is_meant = |other: &String| {
            let (before, from) = word.split_at(first_difference(word, other).unwrap_or(0));
            let is_shouted =
                word.chars().filter(char::is_ascii_uppercase).count() > 1 && word == word.to_uppercase();
            match is_shouted {
                true => word.starts_with("LEFT") || word.starts_with("RIGHT"),
                false => before.is_empty() || from.starts_with(char::is_uppercase),
            }
        };
        other_sides(word).find(is_meant).unwrap_or_else(|| word.into())
    };
    name.split_inclusive(|letter: char| !letter.is_alphabetic()).map(swap).collect()
}

fn first_difference(one: &str, other: &str) -> Option<usize> {
    one.bytes().zip(other.bytes()).position(|(a, b)| a != b)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BodySide {
    Left,
    Right,
}

/// The side that a name tells, and the rest of it.
pub(crate) fn without_side(name: &str) -> (Option<BodySide>, String) {
    let Some(start) = other_sides(name).next().and_then(|other| first_difference(name, &other)) else {
        return (None, name.into());
    };
    let (before, from) = name.split_at(start);
    let (side, word) =
        if from.starts_with(['l', 'L']) { (BodySide::Left, "left") } else { (BodySide::Right, "right") };
    let is_spelled = from.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word));
    (Some(side), format!("{before}{}", &from[if is_spelled { word.len() } else { 1 }..]))
}

/// Each name that a convention gives for the other side, the likeliest first.
pub(super) fn other_sides(name: &str) -> impl Iterator<Item = String> {
    let spelled = [("Left", "Right"), ("left", "right"), ("LEFT", "RIGHT")].map(|(left, right)| {
        name.split(left).map(|rest| rest.replace(right, left)).collect::<Vec<_>>().join(right)
    });
    let letters: Vec<char> = name.chars().collect();
    let swapped = |is_side: &dyn Fn(char, char, char) -> bool| {
        let at = |index: usize| letters.get(index).copied().unwrap_or(' ');
        let swap = |index: usize| {
            let is_side = is_side(at(index.wrapping_sub(1)), at(index), at(index + 1));
            "LRlr".find(at(index)).filter(|_| is_side).map_or(at(index), |own| b"RLrl"[own].into())
        };
        (0..letters.len()).map(swap).collect::<String>()
    };
    let lettered = [
        swapped(&|before, _, after| !before.is_alphabetic() && !after.is_alphabetic()),
        swapped(&|before, _, after| !before.is_alphabetic() && after.is_uppercase()),
        swapped(&|before, own, after| before.is_lowercase() && own.is_uppercase() && !after.is_lowercase()),
    ];
    spelled.into_iter().chain(lettered).filter(move |other| other != name)
}

/// For each name, the index of the one on the other side, or else its own.
pub(super) fn pair_up(names: &[&str]) -> Vec<usize> {
    // Exporters often number the joints, so that the two sides differ in more than the side.
    fn stem(name: &str) -> &str {
        name.trim_end_matches(|letter: char| letter.is_ascii_digit())
    }
    let exact: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let mut alike = HashMap::<&str, Vec<usize>>::new();
    names.iter().enumerate().for_each(|(index, name)| alike.entry(stem(name)).or_default().push(index));
    let other = |index: usize| {
        let own = &alike[stem(names[index])];
        other_sides(names[index]).find_map(|other| {
            let numbered = || alike.get(stem(&other))?.get(own.binary_search(&index).ok()?);
            exact.get(&*other).or_else(numbered).copied()
        })
    };
    let others: Vec<_> = (0..names.len()).map(other).collect();
    let mutual = |index: usize| others[index].filter(|other| others[*other] == Some(index)).unwrap_or(index);
    (0..names.len()).map(mutual).collect()
}
