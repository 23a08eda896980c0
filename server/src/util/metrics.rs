//! What `/metrics` reports. No figure names a world or a player.

use lifepool_protocol::ErrorCode;
use metrics::{
    Counter, Histogram, counter, describe_counter, describe_gauge, describe_histogram, gauge,
    histogram, with_local_recorder,
};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusRecorder};

const SECONDS: [f64; 12] =
    [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 3.0, 10.0];

/// Each server has its own, also where several share a process.
pub(crate) struct Metrics {
    recorder: PrometheusRecorder,
    pub(crate) tick: Histogram,
    pub(crate) save_lag: Histogram,
    pub(crate) frames: Counter,
    pub(crate) frame_bytes: Counter,
    pub(crate) skipped_frames: Counter,
    pub(crate) resyncs: Counter,
    pub(crate) room_failures: Counter,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let recorder =
            PrometheusBuilder::new().set_buckets(&SECONDS).unwrap_or_default().build_recorder();
        let count = |name: &'static str, help: &'static str| {
            with_local_recorder(&recorder, || {
                describe_counter!(name, help);
                counter!(name)
            })
        };
        let time = |name: &'static str, help: &'static str| {
            with_local_recorder(&recorder, || {
                describe_histogram!(name, help);
                histogram!(name)
            })
        };
        let metrics = Self {
            tick: time(
                "lifepool_tick_seconds",
                "One turn of a world: its edits, steps and frames.",
            ),
            save_lag: time("lifepool_save_lag_seconds", "From a change until it is on the disk."),
            frames: count("lifepool_frames_total", "Frames sent to players."),
            frame_bytes: count("lifepool_frame_bytes_total", "The bytes of those frames."),
            skipped_frames: count(
                "lifepool_skipped_frames_total",
                "Frames not sent to a player who was behind.",
            ),
            resyncs: count(
                "lifepool_resyncs_total",
                "Replicas that disagreed and asked to start again.",
            ),
            room_failures: count(
                "lifepool_room_failures_total",
                "Worlds that were closed by a panic.",
            ),
            recorder,
        };
        with_local_recorder(&metrics.recorder, || {
            describe_counter!(
                "lifepool_refusals_total",
                "Refused requests, intents and connections."
            );
            counter!("lifepool_refusals_total", "code" => "rate_limited").increment(0);
        });
        metrics
    }

    pub(crate) fn count_refusal(&self, code: ErrorCode) {
        let code = serde_json::json!(code).as_str().unwrap_or_default().to_owned();
        with_local_recorder(&self.recorder, || {
            counter!("lifepool_refusals_total", "code" => code).increment(1)
        });
    }

    /// Samples pile up until this is called.
    pub(crate) fn run_upkeep(&self) {
        self.recorder.handle().run_upkeep();
    }

    /// Each gauge is its name, its meaning and its value.
    pub(crate) fn render(&self, gauges: &[(&'static str, &'static str, u64)]) -> String {
        with_local_recorder(&self.recorder, || {
            for &(name, help, value) in gauges {
                describe_gauge!(name, help);
                gauge!(name).set(value as f64);
            }
        });
        self.recorder.handle().render()
    }
}
