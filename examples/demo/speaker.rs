//! Plays a mixer on the system's default device for as long as a `Speaker` lives.
//!
//! On Linux cpal needs ALSA's development package, so there it talks to PulseAudio or PipeWire through their socket.

use std::error::Error;

use super::mixer::Mixer;

#[cfg(target_os = "linux")]
pub type Speaker = pulseaudio::PlaybackStream;
#[cfg(not(target_os = "linux"))]
pub type Speaker = cpal::Stream;

#[cfg(target_os = "linux")]
pub fn open(mixer: Mixer) -> Result<Speaker, Box<dyn Error>> {
    use pulseaudio::{AsPlaybackSource, Client, protocol};

    use super::music::RATE;

    const SECONDS_AHEAD: f32 = 0.05;
    let mut stream = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 1,
            sample_rate: RATE as u32,
        },
        channel_map: protocol::ChannelMap::mono(),
        cvolume: Some(protocol::ChannelVolume::norm(1)),
        ..Default::default()
    };
    stream.buffer_attr.target_length = (SECONDS_AHEAD * RATE) as u32 * size_of::<f32>() as u32;
    stream.flags.adjust_latency = true;
    let mut samples = Vec::new();
    let fill = move |bytes: &mut [u8]| {
        let (slots, _) = bytes.as_chunks_mut();
        samples.resize(slots.len(), 0.0);
        mixer.fill(&mut samples, 1, RATE);
        for (slot, sample) in slots.iter_mut().zip(&samples) {
            *slot = sample.to_le_bytes();
        }
        size_of_val(slots)
    };
    let client = Client::from_env(c"Shardkeeper")?;
    Ok(pollster::block_on(client.create_playback_stream(stream, fill.as_playback_source()))?)
}

#[cfg(not(target_os = "linux"))]
pub fn open(mixer: Mixer) -> Result<Speaker, Box<dyn Error>> {
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (config.channels.into(), config.sample_rate as f32);
    let fill = move |samples: &mut [f32], _: &_| mixer.fill(samples, channels, rate);
    let stream = device.build_output_stream(config, fill, |error| eprintln!("Sound: {error}"), None)?;
    stream.play()?;
    Ok(stream)
}
