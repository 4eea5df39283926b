//! The loop on its own thread. These wait for what must happen, and never time it.

use std::time::{Duration, Instant};

use fieldroute_devices::Trace;
use fieldroute_haptics::{Link, Source, Station, Vector};

use crate::bench::*;

const PUSH: Vector = Vector::new(3.0, 0.0, 0.0);

#[track_caller]
fn wait_for(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A live loop that has got up to a push of 3 N.
fn pushing_live() -> (Link, Sent) {
    let mut puppet = Puppet::on(|time| v(0.01 * time, 0.0, 0.0));
    puppet.profile.is_scripted = false;
    let sent = puppet.sent.clone();
    let station = Station::open(vec![Source::Open(Box::new(puppet))]).unwrap();
    assert!(station.is_live());
    station.arm(true);
    let mut link = station.connect(0.0);
    wait_for(|| {
        link.send(pushing(PUSH));
        sent.last() == PUSH
    });
    (link, sent)
}

#[test]
fn it_ticks_on_while_the_world_stalls_and_lets_go_when_that_lasts() {
    let (_link, sent) = pushing_live();
    let stalled_at = sent.count();
    wait_for(|| sent.last() == Vector::zeros());
    let held = sent.all()[stalled_at..]
        .iter()
        .filter(|it| it.force != Vector::zeros())
        .count();
    // The fade alone is 49 ticks.
    assert!(held >= 49, "{held}");
}

#[test]
fn a_reset_fades_the_old_force_out_and_ramps_the_new_in() {
    let (link, sent) = pushing_live();
    let station = link.station().clone();
    drop(link);
    let mut link = station.connect(0.0);
    wait_for(|| {
        link.send(pushing(-PUSH));
        sent.last() == -PUSH
    });
    assert!(sent.steepest(0, 1) < 0.061);
}

#[test]
fn a_recording_has_every_tick_and_can_be_replayed() {
    let (mut link, sent) = pushing_live();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("take.csv");
    link.station().record(0, Some(&path)).unwrap();
    let first = sent.count();
    wait_for(|| {
        link.send(pushing(PUSH));
        sent.count() > first + 200
    });
    link.station().close();
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.lines().count() > 200);
    assert!(
        text.lines().nth(1).unwrap().starts_with("0.0,")
            && text
                .lines()
                .nth(1)
                .unwrap()
                .ends_with(",3.0,0.0,0.0,0.0,0.0,0.0")
    );
    Trace::read(&path).unwrap();
}
