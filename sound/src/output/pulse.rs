//! The default device on Linux, over the PulseAudio protocol, which PipeWire speaks too. It needs no system library.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant, SystemTime};

use kira::AudioManager;
use pulseaudio::protocol::{self, Command, CommandReply, PlaybackLatency, ProtocolError};

use super::Offline;

const SAMPLE_RATE: u32 = 48_000;
const FRAME_BYTES: u32 = 8;
const MILLISECOND: u32 = SAMPLE_RATE / 1000 * FRAME_BYTES;
/// The latency to ask for: short enough to scrub by, and long enough to ride out a busy machine.
const LATENCY: u32 = 60 * MILLISECOND;
const TIMEOUT: Duration = Duration::from_secs(5);
/// The server's reports waver by less than this many seconds; more means that the stream has stumbled.
const JITTER: f64 = 0.004;

/// Plays what `open` makes until `keep_going` says no. That is first asked once the device is open.
pub fn run(
    open: impl FnOnce(u32) -> AudioManager<Offline>,
    mut keep_going: impl FnMut() -> bool,
) -> Result<(), Box<dyn Error>> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(&Command::CreatePlaybackStream(parameters()))?;
    let (mut manager, mut timing) = (open(SAMPLE_RATE), Timing::new());
    let (mut samples, mut bytes) = (Vec::new(), Vec::new());
    let (mut requested, mut written, mut is_asking) = (stream.requested_bytes, 0, false);
    while keep_going() {
        if requested >= FRAME_BYTES {
            let frames = requested.min(LATENCY) / FRAME_BYTES;
            samples.resize(frames as usize * 2, 0.0);
            // Until the stream runs there is no telling when anything would be heard, so it gets silence.
            if let Some(due) = timing.due(written) {
                manager.backend_mut().render_for(due, &mut samples, 2);
            }
            bytes.clear();
            bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
            (requested, written) = (requested - frames * FRAME_BYTES, written + u64::from(frames));
            if !std::mem::replace(&mut is_asking, true) {
                let now = SystemTime::now();
                server.send(&Command::GetPlaybackLatency(protocol::LatencyParams {
                    channel: stream.channel,
                    now,
                }))?;
            }
            continue;
        }
        match server.receive()? {
            Message::Latency(latency) => {
                timing.learn(&latency);
                is_asking = false;
            }
            Message::Request(bytes) => requested = requested.saturating_add(bytes),
            Message::Other => {}
        }
    }
    Ok(())
}

fn parameters() -> protocol::PlaybackStreamParams {
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, c"Animation");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 2,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: protocol::stream::BufferAttr {
            target_length: LATENCY,
            minimum_request_length: 10 * MILLISECOND,
            ..Default::default()
        },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}

/// When the stream's frames are heard, from the server's reports.
struct Timing {
    epoch: Instant,
    /// Seconds from `epoch` to when the first frame was heard, or would have been without stumbles.
    first_heard: Option<f64>,
}

impl Timing {
    fn new() -> Self {
        Self { epoch: Instant::now(), first_heard: None }
    }

    fn learn(&mut self, report: &PlaybackLatency) {
        if report.playing {
            let age = report.remote_time.elapsed().ok().filter(|age| *age < TIMEOUT).unwrap_or_default();
            let read = report.read_offset as f64 / f64::from(FRAME_BYTES * SAMPLE_RATE);
            let found =
                self.epoch.elapsed().as_secs_f64() - age.as_secs_f64() + report.sink_usec as f64 / 1e6 - read;
            let near = self.first_heard.filter(|known| (found - known).abs() < JITTER);
            self.first_heard = Some(near.map_or(found, |known| known + (found - known) / 16.0));
        }
    }

    fn due(&self, frame: u64) -> Option<Instant> {
        let seconds = self.first_heard? + frame as f64 / f64::from(SAMPLE_RATE);
        self.epoch.checked_add(Duration::try_from_secs_f64(seconds).unwrap_or_default())
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

enum Message {
    Latency(PlaybackLatency),
    /// For so many more bytes.
    Request(u32),
    Other,
}

impl Server {
    fn connect() -> Result<Self, Box<dyn Error>> {
        let path = pulseaudio::socket_path_from_env().ok_or("neither PulseAudio nor PipeWire is running")?;
        let socket = UnixStream::connect(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            // A server that knows its user from the socket still wants a cookie of the right length.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Lissom");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(server)
    }

    /// Only one question is ever open, so they need no numbers.
    fn send(&mut self, command: &Command) -> Result<(), ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)
    }

    fn ask<R: CommandReply>(&mut self, command: &Command) -> Result<R, ProtocolError> {
        self.send(command)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn receive(&mut self) -> Result<Message, Box<dyn Error>> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut body = std::io::Read::take(&mut self.socket, length.into());
        let message = match Command::read_tag_prefixed(&mut body, self.version)?.1 {
            Command::Reply => {
                Message::Latency(protocol::TagStructReader::new(&mut body, self.version).read()?)
            }
            Command::Error(error) => return Err(ProtocolError::ServerError(error).into()),
            Command::Request(request) => Message::Request(request.length),
            Command::PlaybackStreamKilled(_) => return Err("the server closed the stream".into()),
            _ => Message::Other,
        };
        std::io::copy(&mut body, &mut std::io::sink())?;
        Ok(message)
    }
}
