//! What each node of a document looks like, kept between frames so that only what changed is made again.

mod blobbed;
mod meshed;
mod shaped;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use lissom::{Library, NodeId, Pose, Shape, World};
use lissom_formats::Document;

use self::blobbed::Blobbed;
use self::meshed::{Meshed, Movers};
use self::shaped::Shaped;
use crate::assets::Assets;
use crate::item::{Item, Style};
use crate::{Camera, Missing, Picture, Posed, Skeleton, View, shapes};

/// Every pose given to it must be of the library that it was last bound to.
#[derive(Default)]
pub struct Scenery {
    bound: Option<Document>,
    assets: Assets,
    /// In the order of their nodes.
    shaped: Vec<Shaped>,
    meshed: Vec<Meshed>,
    blobs: Vec<Blobbed>,
    skeleton: Skeleton,
}

impl Scenery {
    pub fn new(document: &Document, library: &Library) -> Self {
        let mut scenery = Self::default();
        scenery.bind(document, library);
        scenery
    }

    /// One that reads models on another thread. They are left out until a later [`bind`](Self::bind).
    pub fn impatient() -> Self {
        let mut scenery = Self::default();
        scenery.assets.is_impatient = true;
        scenery
    }

    /// Whether a model is being read.
    pub fn is_loading(&self) -> bool {
        self.assets.is_reading()
    }

    /// Follows `document`, compiled as `library`, reading any file that is new to it. Costs nothing while the
    /// nodes and models are the same. Tells whether they were not.
    pub fn bind(&mut self, document: &Document, library: &Library) -> bool {
        if self.assets.take_arrivals() {
            self.bound = None;
        }
        let nodes = &document.scene.nodes;
        let same_folder = self.bound.as_ref().filter(|bound| bound.folder == document.folder);
        if same_folder
            .is_some_and(|bound| Arc::ptr_eq(&bound.scene.nodes, nodes) && bound.models == document.models)
        {
            return false;
        }
        let old = self.shaped.drain(..).filter(|_| same_folder.is_some());
        let mut old: HashMap<_, _> = old.map(|shaped| (shaped.node, shaped)).collect();
        let (rig, models) = (library.rig(), self.assets.open(document));
        let origins = || rig.nodes().zip(nodes.iter()).filter_map(|(id, node)| Some((id, node.origin?)));
        let movers: Movers = origins().rev().map(|(id, origin)| ((origin.model, origin.node), id)).collect();
        self.meshed = origins()
            .filter_map(|(id, origin)| {
                Meshed::new(id, origin, models.get(origin.model as usize)?.as_ref()?, &movers, rig)
            })
            .collect();
        self.shaped.extend(rig.nodes().zip(nodes.iter()).filter_map(|(id, node)| {
            let mut shaped = Shaped::new(id, node.shape.as_ref()?, rig);
            shaped.made = old.remove(&id).filter(|old| old.rest == shaped.rest).and_then(|old| old.made);
            Some(shaped)
        }));
        self.blobs = Blobbed::all(rig, |node| nodes[node.index()].shape.as_ref());
        let (rest, mut world) = (library.rest_pose(), World::default());
        // A pole only shows which way a limb bends.
        let poles =
            nodes.iter().filter_map(|node| rig.node(node.reach.as_ref()?.pole.as_ref()?).ok()).collect();
        self.skeleton =
            Skeleton::new(&self.joints(document, library), &poles, Posed::update(&rest, &mut world));
        self.bound = Some(document.clone());
        true
    }

    /// Makes the next [`bind`](Self::bind) read again any file that has changed on disk.
    pub fn look_for_changed_files(&mut self) {
        if self.assets.drop_changed() {
            self.bound = None;
        }
    }

    /// Whether each node is drawn as a joint. Groups of flat shapes are not, nor the wrappers about a skin.
    fn joints(&self, document: &Document, library: &Library) -> Vec<bool> {
        let (rig, mut is_joint) = (library.rig(), vec![true; library.rig().len()]);
        for shaped in self.shaped.iter().filter(|shaped| shapes::style(&shaped.rest) != Some(Style::Solid)) {
            for node in rig.lineage(shaped.node) {
                if !std::mem::take(&mut is_joint[node.index()]) {
                    break;
                }
            }
        }
        let mut in_skin = vec![false; rig.len()];
        self.meshed
            .iter()
            .flat_map(|meshed| &meshed.joints)
            .filter_map(|joint| joint.0)
            .for_each(|joint| in_skin[joint.index()] = true);
        let model = |node: NodeId| document.scene.nodes[node.index()].origin.map(|origin| origin.model);
        let drawn_models: HashSet<_> = self.meshed.iter().map(|meshed| model(meshed.node)).collect();
        for node in rig.nodes().filter(|node| drawn_models.contains(&model(*node))) {
            is_joint[node.index()] = rig.parent(node).is_some_and(|parent| in_skin[parent.index()]);
        }
        for node in
            self.shaped.iter().map(|shaped| shaped.node).chain(self.meshed.iter().map(|meshed| meshed.node))
        {
            is_joint[node.index()] = false;
        }
        is_joint.iter().zip(in_skin).map(|(is_joint, in_skin)| *is_joint || in_skin).collect()
    }

    /// Keeps bones slim in a view that takes in `height`, so that a skeleton in larger units does not hide what is
    /// looked at.
    pub fn slim_bones_for(&mut self, height: f32) {
        self.skeleton.view_height = Some(height);
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    pub fn missing(&self) -> &[Missing] {
        &self.assets.missing
    }

    /// What the models and texts hold that is not drawn.
    pub fn warnings(&self) -> &[String] {
        &self.assets.warnings
    }

    /// Whether any shape is drawn in that style.
    pub(crate) fn has(&self, style: Style) -> bool {
        self.shaped.iter().any(|shaped| shapes::style(&shaped.rest) == Some(style))
    }

    /// Whether there is nothing to draw but bones.
    pub fn is_bare(&self) -> bool {
        self.meshed.is_empty() && !self.has(Style::Solid) && !self.has(Style::Flat)
    }

    /// A node's shape, with its parameters as they are in `pose`.
    pub fn shape(&self, node: NodeId, pose: &Pose) -> Option<Shape> {
        let index = self.shaped.binary_search_by_key(&node, |shaped| shaped.node).ok()?;
        Some(self.shaped[index].posed(pose))
    }

    /// Every camera node, seeing a picture of `size`.
    pub fn cameras(&self, posed: Posed, size: Vec2) -> impl Iterator<Item = (NodeId, Camera)> {
        let cameras = self.shaped.iter().filter(|shaped| matches!(shaped.rest, Shape::Camera { .. }));
        cameras.filter_map(move |own| {
            Some((own.node, Camera::new(&own.posed(posed.pose), posed.transform(own.node), size)?))
        })
    }

    /// The camera that a render sees through: the first with any opacity, or else the first.
    pub fn camera(&self, posed: Posed, size: Vec2) -> Option<(NodeId, Camera)> {
        self.cameras(posed, size).min_by_key(|(node, _)| posed.pose.opacity(*node) <= 0.0)
    }

    /// The shapes and meshes of the `wanted` nodes. Strokes in space turn towards the direction `facing`.
    pub fn picture(&mut self, posed: Posed, facing: Vec3, wanted: impl Fn(NodeId) -> bool) -> Picture {
        let opacities = opacities(posed.pose);
        let is_seen = |node: NodeId| opacities[node.index()] > 0.0 && wanted(node);
        let tinted = |node: NodeId, item: Item| Item {
            tint: Vec3::from(posed.pose.color(node)).extend(opacities[node.index()]).saturate(),
            ..item
        };
        let mut items = Vec::new();
        for meshed in self.meshed.iter().filter(|meshed| is_seen(meshed.node)) {
            items.extend(meshed.items(posed).map(|item| tinted(meshed.node, item)));
        }
        let mut merged = HashSet::new();
        for blob in self.blobs.iter().filter(|blob| is_seen(blob.node)) {
            merged.extend(blob.balls.iter().map(|(ball, _)| *ball));
        }
        for shaped in
            self.shaped.iter_mut().filter(|shaped| is_seen(shaped.node) && !merged.contains(&shaped.node))
        {
            let first = self.blobs.partition_point(|blob| blob.node < shaped.node);
            let blobs = self.blobs[first..].iter_mut().take_while(|blob| blob.node == shaped.node);
            items.extend(blobs.map(|blob| tinted(blob.node, blob.item(posed))));
            let item = shaped.item(posed, facing, opacities[shaped.node.index()] < 1.0, &mut self.assets);
            items.extend(item.map(|item| tinted(shaped.node, item)));
        }
        items.retain(|item| {
            item.geometry.can_be_drawn() && item.transforms().iter().all(|own| own.is_finite())
        });
        Picture { items }
    }

    /// The index of the node that is seen at `at`. On a skinned mesh, that is the joint that moves it there, and on a
    /// blob the nearest ball.
    pub fn pick(&self, picture: &Picture, view: &View, at: Vec2, slack: f32) -> Option<usize> {
        let (item, vertex) = picture.item_at(view, at, slack)?;
        if let Some(blob) = self.blobs.iter().find(|blob| blob.node.index() == item.node) {
            return blob.ball_at(item.geometry.mesh.vertices[vertex].position.into()).map(NodeId::index);
        }
        let joint = usize::from(item.geometry.mesh.vertices[vertex].joints[0]);
        let meshed = self.meshed.iter().find(|meshed| meshed.node.index() == item.node);
        Some(meshed.and_then(|meshed| meshed.joints.get(joint)?.0).map_or(item.node, NodeId::index))
    }

    /// The nodes of models that are drawn, each with the joints that bend it.
    pub fn meshes(&self) -> impl Iterator<Item = (NodeId, impl Iterator<Item = NodeId>)> {
        self.meshed.iter().map(|meshed| (meshed.node, meshed.joints.iter().filter_map(|joint| joint.0)))
    }
}

/// Each node's opacity times that of all above it.
fn opacities(pose: &Pose) -> Vec<f32> {
    let rig = pose.rig();
    let (mut known, mut chain) = (vec![f32::NAN; rig.len()], Vec::new());
    for node in rig.nodes() {
        chain.extend(rig.lineage(node).take_while(|up| known[up.index()].is_nan()));
        while let Some(next) = chain.pop() {
            let above = rig.parent(next).map_or(1.0, |parent| known[parent.index()]);
            known[next.index()] = above * pose.opacity(next).clamp(0.0, 1.0);
        }
    }
    known
}
