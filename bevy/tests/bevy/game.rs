//! A game with an assets folder of its own, and words for what the tests do to it.

use std::path::{Path, PathBuf};

use bevy_animation::AnimationPlugin;
use bevy_app::App;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_lissom::{LissomPlayer, LissomPlugin, LissomWarning, Problem};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use tempfile::TempDir;

use crate::engine;

/// `slide` takes x from 0 to 4 in 2 s, and `high` and `low` hold y at 10 and 2.
pub const TOY: &str = r#"(
    version: 1,
    nodes: [
        (name: "body", properties: {"glow": 0.0}, weights: [0.0, 0.0]),
        (name: "tail", parent: "body", translation: (0.5, 0.0, 0.0)),
    ],
    animations: {
        "slide": Clip(
            tracks: {
                "body/translation.x": (keys: [(time: 0, value: 0, interpolation: Linear), (time: 2, value: 4)]),
                "body/glow": (keys: [(time: 0, value: 0, interpolation: Linear), (time: 2, value: 1)]),
                "body/weights": (keys: [(time: 0, value: (0, 1), interpolation: Linear), (time: 2, value: (1, 0))]),
                "tail/angles.z": (keys: [(time: 0, value: 0, interpolation: Linear), (time: 2, value: 180)]),
            },
            events: [(time: 0, name: "off"), (time: 1, name: "halfway")],
        ),
        "high": Clip(length: 1, tracks: {"body/translation.y": (keys: [(time: 0, value: 10)])}),
        "low": Clip(length: 1, tracks: {"body/translation.y": (keys: [(time: 0, value: 2)])}),
        "hover": Space(axes: ["height"], points: [(animation: "low", at: [0]), (animation: "high", at: [1])]),
        "show": Timeline([Wait(0.5), Sound("ding.ogg"), Wait(0.5)]),
    },
)"#;

pub struct Game {
    pub app: App,
    folder: Option<TempDir>,
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Game {
    pub fn with_files(files: &[(&str, &[u8])], watch: bool) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        let mut game = Self::in_folder(&folder.path().canonicalize().unwrap(), watch);
        game.folder = Some(folder);
        game
    }

    pub fn in_folder(folder: &Path, watch: bool) -> Self {
        let app = engine::app(folder, watch, (TransformPlugin, AnimationPlugin, LissomPlugin));
        let mut game = Self { app, folder: None };
        game.listen::<LissomWarning>();
        game
    }

    /// With `toy.ron`, and one toy that plays `animation`.
    pub fn toy(animation: &str, watch: bool) -> (Self, Entity) {
        let mut game = Self::with_files(&[("toy.ron", TOY.as_bytes())], watch);
        let toy = game.spawn_toy(game.player("toy.ron").playing(animation));
        (game, toy)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.as_ref().unwrap().path().join(file)
    }

    pub fn player(&self, file: &str) -> LissomPlayer {
        LissomPlayer::new(self.world().resource::<AssetServer>().load(file.to_owned()))
    }

    pub fn spawn_toy(&mut self, player: LissomPlayer) -> Entity {
        self.spawn((player, children![(part("body"), children![part("tail")])]))
    }

    /// Spawns a player, and waits for its file.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.app.world_mut().spawn(bundle).id();
        self.wait("the file", |world| world.get::<LissomPlayer>(entity).unwrap().crossfader().is_some());
        entity
    }

    pub fn wait(&mut self, what: &str, is_done: impl FnMut(&mut World) -> bool) {
        engine::wait(&mut self.app, what, is_done);
    }

    pub fn step(&mut self, seconds: f64) {
        engine::set_delta(&mut self.app, seconds);
        self.app.update();
    }

    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn control(&mut self, player: Entity) -> Mut<'_, LissomPlayer> {
        self.app.world_mut().get_mut(player).unwrap()
    }

    /// The first entity of that name under `root`.
    pub fn find(&self, root: Entity, name: &str) -> Entity {
        let is_named = |entity: &Entity| self.world().get::<Name>(*entity).is_some_and(|own| **own == *name);
        engine::descendants(self.world(), root).into_iter().find(is_named).unwrap()
    }

    pub fn transform(&self, root: Entity, name: &str) -> Transform {
        *self.world().get(self.find(root, name)).unwrap()
    }

    pub fn position(&self, root: Entity, name: &str) -> [f32; 3] {
        self.transform(root, name).translation.into()
    }

    pub fn listen<M: Message + Clone>(&mut self) {
        let keep = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned())
        };
        self.app.insert_resource(Heard::<M>(Vec::new())).add_systems(bevy_app::Last, keep);
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard<M>>().0)
    }

    pub fn wait_to_hear<M: Message>(&mut self) -> Vec<M> {
        self.wait("a message", |world| !world.resource::<Heard<M>>().0.is_empty());
        self.heard()
    }

    pub fn problems(&mut self) -> Vec<Problem> {
        self.heard::<LissomWarning>().into_iter().map(|warning| warning.problem).collect()
    }
}

pub fn part(name: &'static str) -> (Name, Transform) {
    (Name::new(name), Transform::IDENTITY)
}

#[track_caller]
pub fn assert_near(actual: impl Into<bevy_math::Vec3>, expected: [f32; 3]) {
    let actual = actual.into();
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}
