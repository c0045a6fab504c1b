//! `lissom sample`

use std::io::{self, Write};

use lissom::{Animation, Channel, NodeId, Parameters, Pose, Property, Time, Value, World};

use super::input::{self, Subject};
use super::json;
use super::report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// A time in seconds; may be repeated
    #[arg(long, value_name = "T", required = true, allow_hyphen_values = true, value_parser = input::finite)]
    time: Vec<f64>,
    /// Print velocity, acceleration or jolt, per second, for all but `rotation` and `world`
    #[arg(long, value_name = "1|2|3", value_parser = clap::value_parser!(u8).range(1..=3))]
    derivative: Option<u8>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (library, _) = input::open_to_play(&arguments.subject.file)?;
    let (animation, parameters) = arguments.subject.choose(&library)?;
    let (pose, world, derivative) = (library.rest_pose(), World::default(), arguments.derivative);
    let mut instant = Instant { animation, parameters, derivative, time: Time::ZERO, pose, world };
    json::list(out, 0, &arguments.time, |out, seconds| {
        instant.move_to(input::time(*seconds));
        write!(out, r#"{{"time": {seconds:?}, "nodes": "#)?;
        json::list(out, 1, library.rig().nodes(), |out, node| instant.write_node(node, out))?;
        write!(out, "}}")
    })?;
    Ok(writeln!(out)?)
}

struct Instant<'a> {
    animation: &'a Animation,
    parameters: Parameters,
    derivative: Option<u8>,
    time: Time,
    pose: Pose,
    world: World,
}

impl Instant<'_> {
    fn move_to(&mut self, time: Time) {
        self.time = time;
        self.animation.sample_with(time, &self.parameters, &mut self.pose);
        self.world.update(&self.pose);
    }

    fn value(&self, channel: Channel) -> Value {
        let Some(order) = self.derivative else { return self.pose.get(channel) };
        let component = |index| {
            let all = self.animation.derivatives_with(channel, index, self.time, &self.parameters);
            [all.velocity, all.acceleration, all.jolt][usize::from(order) - 1]
        };
        (0..channel.width()).map(component).collect()
    }

    fn write_node(&self, node: NodeId, out: &mut impl Write) -> io::Result<()> {
        let rig = self.animation.rig();
        write!(out, r#"{{"name": {}"#, json::text(rig.name(node)))?;
        let mut named = Vec::new();
        for (property, channel) in rig.properties(node) {
            let value =
                if channel.is_rotation() { self.pose.rotation(node).into() } else { self.value(channel) };
            let entry = match (&property, &value[..]) {
                (Property::Opacity | Property::Named(_), [number]) => json::number(*number).to_string(),
                _ => json::numbers(&value).to_string(),
            };
            match property {
                Property::Angles => {}
                // Apart, since the user may call one `name` or `world`.
                Property::Named(name) => named.push(format!("{}: {entry}", json::text(&name))),
                _ => write!(out, r#", "{property}": {entry}"#)?,
            }
        }
        write!(out, r#", "world": {}"#, json::numbers(&self.world.position(node)))?;
        if !named.is_empty() {
            write!(out, r#", "properties": {{{}}}"#, named.join(", "))?;
        }
        write!(out, "}}")
    }
}
