//! Players advance in parallel, so each keeps what it has to tell until one system sends it all, in a fixed order.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use lissom::{Library, Name, Sound, Time};
use lissom_formats::did_you_mean;

use crate::events::{LissomEvent, LissomFinished, LissomSound, LissomWarning, Problem};

#[derive(Clone, Debug)]
pub enum News {
    Event(String, Time),
    Sound(Sound),
    Finished(Name),
    /// With its wording for the log.
    Warning(Problem, String),
}

#[derive(Clone, Debug, Default)]
pub struct Outbox {
    pub news: Vec<News>,
    warned: HashSet<Problem>,
}

impl Outbox {
    /// Tells of a problem, unless it has been told already.
    pub fn warn(&mut self, problem: Problem, library: &Library) {
        if self.warned.insert(problem.clone()) {
            let hint = hint(&problem, library).map(|hint| format!("; {hint}")).unwrap_or_default();
            let text = format!("{problem}{hint}");
            self.news.push(News::Warning(problem, text));
        }
    }

    pub fn forget_warnings(&mut self) {
        self.warned.clear();
    }

    /// `describe` names the player in the log.
    pub fn send(&mut self, entity: Entity, describe: impl Fn() -> String, commands: &mut Commands) {
        for news in self.news.drain(..) {
            match news {
                News::Event(name, time) => send(LissomEvent { entity, name, time }, commands),
                News::Sound(sound) => send(LissomSound { entity, sound }, commands),
                News::Finished(animation) => send(LissomFinished { entity, animation }, commands),
                News::Warning(problem, text) => {
                    tracing::warn!("{}: {text}", describe());
                    send(LissomWarning { entity, problem }, commands);
                }
            }
        }
    }
}

fn send<'a>(event: impl Message + Event<Trigger<'a>: Default> + Clone, commands: &mut Commands) {
    commands.write_message(event.clone());
    commands.trigger(event);
}

fn hint(problem: &Problem, library: &Library) -> Option<String> {
    let (animations, rig) = (library.animations().iter(), library.rig());
    match problem {
        Problem::MissingAnimation(name) => did_you_mean(name, animations.map(|animation| animation.name())),
        Problem::MissingParameter(name) => {
            did_you_mean(name, animations.flat_map(|animation| animation.parameters()).map(|own| &own.name))
        }
        Problem::MissingRoot(name) => did_you_mean(name, rig.nodes().map(|node| rig.name(node))),
        Problem::MissingEntities(_) | Problem::BadValue(_) => None,
    }
}
