//! The curves that the curve editor and the dope sheet list, for those panels and for the commands on keys.

use std::collections::HashSet;

use lissom::{Property, Target};
use lissom_model::Session;
use lissom_model::keys::{self, CurveId, KeySelection};

use crate::key_view::KeyView;
use crate::theme;

/// One listed curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    pub id: CurveId,
    /// What it is picked, hidden and soloed by.
    pub name: CurveId,
    /// Its track's place in the clip. The result of a timeline or blend has none.
    pub track: Option<usize>,
    /// Which of the property's numbers it is, if there are several.
    pub component: Option<u16>,
    /// Neither hidden nor left out by a solo.
    pub is_visible: bool,
    /// Visible, and picked if any curve is.
    pub is_focused: bool,
    /// A visible track that is not locked.
    pub is_editable: bool,
}

impl Channel {
    pub fn color(&self) -> egui::Color32 {
        theme::curve_color(&self.id.target.property, self.component)
    }

    /// Its name within its node, such as `translation.y`.
    pub fn label(&self) -> String {
        let property = &self.id.target.property;
        self.component
            .map_or(property.to_string(), |own| format!("{property}.{}", property.component_name(own)))
    }
}

/// The open animation's curves that pass the filter, node by node in the document's order.
pub fn listed(session: &Session, view: &KeyView) -> Vec<Channel> {
    let (flags, nodes) = (&view.curves, session.selection().nodes.iter().collect::<HashSet<_>>());
    let mut channels = match session.clip() {
        Some(_) => tracks(session, view),
        None => results(session),
    };
    let filter = flags.filter.to_lowercase();
    channels.retain(|channel| {
        let name = || format!("{}/{}", channel.id.target.node, channel.label()).to_lowercase();
        (!view.follows_nodes || nodes.is_empty() || nodes.contains(&channel.id.target.node))
            && filter.split_whitespace().all(|word| name().contains(word))
    });
    let has_solo = channels.iter().any(|channel| flags.solo.contains(&channel.name));
    for Channel { name, is_visible, .. } in &mut channels {
        *is_visible = if has_solo { flags.solo.contains(name) } else { !flags.hidden.contains(name) };
    }
    let picked: HashSet<_> = flags.picked.iter().collect();
    let has_picks = channels.iter().any(|channel| channel.is_visible && picked.contains(&channel.name));
    for channel in channels.iter_mut().filter(|channel| channel.is_visible) {
        channel.is_focused = !has_picks || picked.contains(&channel.name);
        channel.is_editable = channel.track.is_some() && !flags.locked.contains(&channel.id.target);
    }
    channels
}

fn channel(target: &Target, part: usize, width: usize, track: Option<usize>) -> Channel {
    let component = target.component.or((width > 1).then_some(part as u16));
    let id = CurveId::new(target.clone(), part);
    Channel {
        name: id.of_property(),
        id,
        track,
        component,
        is_visible: false,
        is_focused: false,
        is_editable: false,
    }
}

fn tracks(session: &Session, view: &KeyView) -> Vec<Channel> {
    let mut tracks: Vec<_> =
        session.clip().iter().flat_map(|(_, clip)| clip.tracks.iter().enumerate()).collect();
    let rig = session.library().rig();
    tracks.sort_by_cached_key(|(_, (target, _))| {
        (rig.node(&target.node).map_or(0, |node| node.index()), target)
    });
    let curves = tracks.into_iter().flat_map(|(place, (target, track))| {
        let width = if view.shows_angles && keys::is_rotation(target) { 3 } else { keys::width(track) };
        (0..width).map(move |part| channel(target, part, width, Some(place)))
    });
    curves.collect()
}

fn results(session: &Session) -> Vec<Channel> {
    let (Some(animation), rig) = (session.animation(), session.library().rig()) else { return Vec::new() };
    let mut channels = Vec::new();
    for node in rig.nodes() {
        for (property, whole) in rig.properties(node).filter(|(_, whole)| animation.drives(*whole)) {
            let is_whole = property == Property::Rotation || whole.width() == 1;
            let target = Target::new(rig.name(node).clone(), property);
            let is_driven = |part: &usize| {
                is_whole
                    || rig
                        .channel(target.clone().with_component(*part as u16))
                        .is_ok_and(|own| animation.drives(own))
            };
            channels.extend(
                (0..whole.width()).filter(is_driven).map(|part| channel(&target, part, whole.width(), None)),
            );
        }
    }
    channels
}

/// The curves that a command on whole curves works on: those with selected keys, or else all that are in focus.
pub fn working(session: &Session, view: &KeyView) -> Vec<CurveId> {
    let selected: Vec<_> = session.selection().keys.curves().map(|(curve, _)| curve).collect();
    if selected.is_empty() { focused(session, view) } else { selected }
}

/// The curves in focus that can be edited.
pub fn focused(session: &Session, view: &KeyView) -> Vec<CurveId> {
    let channels = listed(session, view).into_iter();
    channels.filter(|channel| channel.is_focused && channel.is_editable).map(|channel| channel.id).collect()
}

/// The keys of those of `channels` that can be edited, from one time to another, both included.
pub fn keys_between<'a>(
    session: &Session,
    channels: impl IntoIterator<Item = &'a Channel>,
    (from, to): (lissom::Time, lissom::Time),
) -> KeySelection {
    let mut found = KeySelection::default();
    for channel in channels.into_iter().filter(|channel| channel.is_editable) {
        if let Some(track) = track(session, channel) {
            found.insert(&channel.id, track.keys.between(from, to));
        }
    }
    found
}

/// The channel's track in the open clip.
pub fn track<'a>(session: &'a Session, channel: &Channel) -> Option<&'a std::sync::Arc<lissom::Track>> {
    session.clip()?.1.tracks.get(channel.track?).map(|(_, track)| track)
}
