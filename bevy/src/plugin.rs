//! Registers the asset, the messages and the systems.

use bevy_app::{AnimationSystems, App, Plugin, PostUpdate};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

use crate::asset::{LissomLibrary, LissomLoader};
use crate::events::{LissomEvent, LissomFinished, LissomSound, LissomWarning};
use crate::player::LissomPlayer;
use crate::sets::LissomSystems;
use crate::{binding, drive, root, update};

/// Loads [`LissomLibrary`] assets and runs every [`LissomPlayer`]. Add it after
/// `DefaultPlugins`, or after the asset and time plugins.
#[derive(Default)]
pub struct LissomPlugin;

impl Plugin for LissomPlugin {
    fn build(&self, app: &mut App) {
        let stages = (LissomSystems::Advance, LissomSystems::Write, LissomSystems::Drive).chain();
        let advance = (
            binding::release,
            update::take_up_files,
            binding::notice_changes,
            binding::bind,
            update::advance,
            update::send_news,
        );
        let write = (update::write_transforms, root::move_entities, update::write_properties);
        app.init_asset::<LissomLibrary>()
            .init_asset_loader::<LissomLoader>()
            .add_message::<LissomEvent>()
            .add_message::<LissomSound>()
            .add_message::<LissomFinished>()
            .add_message::<LissomWarning>()
            .register_required_components::<LissomPlayer, binding::Binding>()
            .configure_sets(PostUpdate, stages.in_set(AnimationSystems).before(TransformSystems::Propagate))
            .add_systems(PostUpdate, advance.chain_ignore_deferred().in_set(LissomSystems::Advance))
            .add_systems(PostUpdate, write.chain().in_set(LissomSystems::Write));
        drive::drive_morph_weights(app);
    }
}
