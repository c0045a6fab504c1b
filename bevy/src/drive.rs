//! Copies animated properties into the game's own components.

use bevy_app::{App, PostUpdate};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_mesh::morph::{MeshMorphWeights, MorphWeights};

use crate::bones::LissomProperties;
use crate::sets::LissomSystems;

/// Adds [`drive_property`](Self::drive_property) to [`App`].
pub trait DriveProperty {
    /// Calls `write` with a property's numbers whenever they change, on each bound entity that has a `C`.
    ///
    /// ```
    /// # use {bevy_app::App, bevy_ecs::prelude::*, bevy_lissom::DriveProperty};
    /// #[derive(Component)]
    /// struct Lamp {
    ///     lumens: f32,
    /// }
    /// App::new().drive_property("glow", |lamp: &mut Lamp, glow| lamp.lumens = 800.0 * glow[0]);
    /// ```
    fn drive_property<C: Component<Mutability = Mutable>>(
        &mut self,
        property: &'static str,
        write: impl Fn(&mut C, &[f32]) + Send + Sync + 'static,
    ) -> &mut Self;
}

type Due<C> = Or<(Changed<LissomProperties>, Added<C>)>;

impl DriveProperty for App {
    fn drive_property<C: Component<Mutability = Mutable>>(
        &mut self,
        property: &'static str,
        write: impl Fn(&mut C, &[f32]) + Send + Sync + 'static,
    ) -> &mut Self {
        let system = move |mut entities: Query<(&LissomProperties, &mut C), Due<C>>| {
            for (properties, mut component) in &mut entities {
                properties.get(property).into_iter().for_each(|value| write(&mut component, value));
            }
        };
        self.add_systems(PostUpdate, system.in_set(LissomSystems::Drive).ambiguous_with(LissomSystems::Drive))
    }
}

/// A glTF node holds the weights for all its meshes, and a mesh spawned in code may hold its own.
pub(crate) fn drive_morph_weights(app: &mut App) {
    fn copy(weights: &mut [f32], value: &[f32]) {
        weights.iter_mut().zip(value).for_each(|(weight, number)| *weight = *number);
    }
    app.drive_property("weights", |node: &mut MorphWeights, value| copy(node.weights_mut(), value));
    app.drive_property("weights", |mesh: &mut MeshMorphWeights, value| {
        if let MeshMorphWeights::Value { weights } = mesh {
            copy(weights, value);
        }
    });
}
