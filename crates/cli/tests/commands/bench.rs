use crate::{Desk, moving_disc};

#[test]
fn bench_reports_times_the_share_redrawn_and_the_costliest_clip() {
    let desk = Desk::new(&moving_disc());
    let report = |flags: &str| -> serde_json::Value {
        serde_json::from_str(&desk.succeed(&format!("bench movie.swf --frames 5 --size 610x410 --json {flags}")))
            .unwrap()
    };
    let (played, whole) = (report(""), report("--full-redraw"));
    assert!(["first_ms", "mean_ms", "median_ms", "p99_ms"].iter().all(|key| played[key].is_f64()), "{played}");
    assert!(played["redrawn_share"].as_f64().unwrap() < 0.2 && whole["redrawn_share"] == 1.0, "{played}");
    assert!(played["costliest_clips"][0]["path"].as_str().unwrap().ends_with("/ball"), "{played}");
}
