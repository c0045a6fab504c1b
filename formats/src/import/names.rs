use std::collections::{HashMap, HashSet};

use lissom::{EACH_NODE, Name};

/// A distinct name for each of `wanted`. The first to want a name keeps it, later ones get `name.001` and so on,
/// and those with none get `noun` and their index. Not `name_2`: three.js calls the parts of a mesh that.
pub fn unique_names<'a>(wanted: impl Iterator<Item = Option<&'a str>> + Clone, noun: &str) -> Vec<Name> {
    let wanted = wanted.map(|name| name.filter(|name| !name.is_empty() && *name != EACH_NODE));
    let mut unclaimed: HashSet<&str> = wanted.clone().flatten().collect();
    let mut taken: HashSet<Name> = unclaimed.iter().map(|name| Name::from(*name)).collect();
    let mut counts = HashMap::new();
    let name_one = |(index, name): (usize, Option<&str>)| {
        if let Some(name) = name.filter(|name| unclaimed.remove(*name)) {
            return name.into();
        }
        let stem = name.map_or_else(|| format!("{noun}{index}"), Into::into);
        let count = counts.entry(stem.clone()).or_insert(0);
        let mut name = Name::from(&*stem);
        while !taken.insert(name.clone()) {
            *count += 1;
            name = format!("{stem}.{count:03}").into();
        }
        name
    };
    wanted.enumerate().map(name_one).collect()
}
