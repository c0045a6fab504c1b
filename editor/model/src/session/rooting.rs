//! Which node's movement counts as root motion, and whether the stage leaves it out.

use lissom::{Name, Root};

use super::Session;
use crate::blends::likely_root;

/// Like a game's own [`Root`], it is no part of the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rooting {
    /// With none, the likeliest for the open animation is taken.
    pub node: Option<Name>,
    pub turns: bool,
    pub climbs: bool,
    /// Whether the stage shows the animation without its travel.
    pub in_place: bool,
}

impl Default for Rooting {
    fn default() -> Self {
        Self { node: None, turns: true, climbs: false, in_place: false }
    }
}

impl Session {
    pub fn rooting(&self) -> &Rooting {
        &self.preview.rooting
    }

    /// The root of the open animation, if it has one.
    pub fn root(&self) -> Option<Root> {
        self.preview.root
    }

    pub fn change_rooting(&mut self, change: impl FnOnce(&mut Rooting)) {
        change(&mut self.preview.rooting);
        self.select(|_| ());
    }

    pub(super) fn find_root(&mut self) {
        let Rooting { node, turns, climbs, .. } = self.rooting();
        self.preview.root = self.animation().and_then(|animation| {
            let chosen = node.as_ref().and_then(|name| animation.rig().node(name).ok());
            let node = chosen.or_else(|| likely_root(self.scene(), animation, self.parameters()))?;
            Some(Root { node, turns: *turns, climbs: *climbs })
        });
    }
}
