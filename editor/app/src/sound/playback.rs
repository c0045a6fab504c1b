//! Ties the transport to a player: the transport says how to play, and the player says where that has got to.

use std::time::Instant;

use lissom::{Name, Time};
use lissom_model::{Session, Transport};
use lissom_sound::{Course, Player, Score};

use crate::view::View;

#[derive(Default)]
pub(super) struct Playback {
    /// How things stood at the end of the last frame.
    transport: Transport,
    open: (u64, Option<Name>),
    /// Whether the player is playing, and the picture has been following it.
    is_leading: bool,
}

impl Playback {
    pub fn advance(&mut self, player: Option<&Player>, session: &mut Session, now: Instant, seconds: f64) {
        let transport = *session.transport();
        let is_current = self.is_leading && transport.seeks() == self.transport.seeks();
        let heard =
            player.filter(|_| is_current && transport.playing().is_some()).and_then(|own| own.heard(now));
        self.is_leading = heard.is_some();
        session.advance(
            heard.map_or(seconds, |heard| (heard - transport.time()).seconds() / transport.velocity()),
        );
    }

    pub fn follow(&mut self, player: &Player, session: &Session, view: &View, score: &Score, now: Instant) {
        let (transport, open) = (*session.transport(), (view.opened, session.selection().animation.clone()));
        let before = std::mem::replace(&mut self.transport, transport);
        let is_same = std::mem::replace(&mut self.open, open) == self.open;
        let has_jumped = !is_same || transport.seeks() != before.seeks();
        let is_audible = !view.mute && !score.is_silent();
        player.set_score(score.clone());

        let was_leading =
            std::mem::replace(&mut self.is_leading, is_audible && transport.playing().is_some());
        if !self.is_leading {
            player.stop();
            // Pausing moves the playhead to a frame, which is no scrub.
            if is_audible && view.scrub_sound && is_same && has_jumped && before.playing().is_none() {
                player.scrub(transport.time(), transport.time() < before.time());
            }
        } else if was_leading && !has_jumped {
            player.steer(course(&transport, session.end()));
        } else {
            player.play(transport.time(), course(&transport, session.end()), now);
        }
    }
}

fn course(transport: &Transport, end: Time) -> Course {
    let (start, end) = transport.span(end);
    Course { velocity: transport.velocity(), start, end, looping: transport.looping }
}
