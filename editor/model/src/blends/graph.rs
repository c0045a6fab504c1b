//! Which animations a blend holds, and which it could.

use std::collections::{BTreeSet, HashMap};

use lissom::{Blend, Motion, Name, Scene};

/// The blend called `name`, if that is what it is.
pub fn blend<'a>(scene: &'a Scene, name: &str) -> Option<&'a Blend> {
    if let Motion::Blend(blend) = scene.motion(name)? { Some(blend) } else { None }
}

/// The animations of a mix's inputs or of a space's points, or the base and then each layer's.
pub fn inputs(blend: &Blend) -> Vec<&Name> {
    match blend {
        Blend::Mix(inputs) => inputs.iter().map(|input| &input.animation).collect(),
        Blend::Space { points, .. } => points.iter().map(|point| &point.animation).collect(),
        Blend::Layers { base, layers } => {
            std::iter::once(base).chain(layers.iter().map(|layer| &layer.animation)).collect()
        }
    }
}

/// The animations that `name` could take as an input without making a circle, in the document's order.
pub fn usable<'a>(scene: &'a Scene, name: &Name) -> Vec<&'a Name> {
    let mut users = HashMap::<Name, Vec<&Name>>::new();
    for source in &scene.animations {
        source.motion.uses().into_iter().for_each(|used| users.entry(used).or_default().push(&source.name));
    }
    let (mut above, mut waiting) = (BTreeSet::new(), vec![name]);
    while let Some(name) = waiting.pop() {
        if above.insert(name) {
            waiting.extend(users.get(name).into_iter().flatten());
        }
    }
    scene.animations.iter().map(|source| &source.name).filter(|name| !above.contains(name)).collect()
}

/// The blend called `name` and those that share its parameters by lying directly inside it, each once.
pub(crate) fn reachable<'a>(scene: &'a Scene, name: &'a Name) -> Vec<(&'a Name, &'a Blend)> {
    let (mut found, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![name]);
    while let Some(name) = waiting.pop() {
        if let Some(blend) = seen.insert(name).then(|| blend(scene, name)).flatten() {
            found.push((name, blend));
            waiting.extend(inputs(blend));
        }
    }
    found
}

/// The parameters that an animation will have once the scene is compiled.
pub(crate) fn parameter_names(scene: &Scene, name: &Name) -> BTreeSet<Name> {
    let own = reachable(scene, name).into_iter().flat_map(|(_, blend)| match blend {
        Blend::Mix(_) => inputs(blend),
        Blend::Space { axes, .. } => axes.iter().collect(),
        Blend::Layers { .. } => inputs(blend).split_off(1),
    });
    own.cloned().collect()
}
