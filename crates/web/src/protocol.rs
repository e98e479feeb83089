//! The JSON that passes between the worker and a session. `web/src/protocol.d.ts` has the same in TypeScript.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    /// Reads the movie that comes with the request.
    Open(Box<Settings>),
    /// Makes the player. While the answer is false, supply the files that it asks for and start again.
    Start,
    Resize(Viewport),
    /// Runs one tick, and plays its sound if anyone listens.
    Tick {
        listens: bool,
    },
    Draw,
    /// A line of an input file, without the tick.
    Input {
        line: String,
    },
    /// The file that comes with the request, or why there is none.
    File {
        url: String,
        error: Option<String>,
    },
    /// Makes the following ticks lead to a frame, from the start if need be.
    Seek {
        frame: u32,
    },
    Save,
    Script(Script),
}

/// What the page does to the movie's scripts.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase")]
pub enum Script {
    Call { path: String, args: Vec<Json> },
    Get { path: String },
    Set { path: String, value: Json },
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub name: String,
    pub variables: Vec<(String, String)>,
    pub scale: Option<String>,
    pub align: String,
    pub quality: Option<String>,
    pub background: Option<String>,
    pub crops: bool,
    pub force_play: bool,
    pub calls_page: bool,
    pub seed: u64,
    /// None where the library's fixed date serves.
    pub date: Option<Date>,
    /// The saved games by their names, in Base64.
    pub saves: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Date {
    pub milliseconds: u64,
    pub zone_minutes: i16,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    pub pixel_ratio: f64,
}

#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// Why the request failed.
    pub error: Option<String>,
    pub value: Json,
    pub status: Option<Status>,
    pub notices: Vec<Notice>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub frame: u32,
    pub frame_count: u32,
    pub frame_rate: f64,
    pub is_seeking: bool,
    /// As CSS names it.
    pub cursor: &'static str,
    /// Where the caret is on the canvas, while the movie wants text.
    pub caret: Option<[f64; 2]>,
}

/// Something that the movie has done or asked for.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Notice {
    Fetch {
        url: String,
    },
    /// A saved game in Base64, or its removal.
    Save {
        name: String,
        file: Option<String>,
    },
    Command {
        name: String,
        argument: String,
    },
    Link {
        url: String,
        target: String,
    },
    Callback {
        name: String,
    },
    Copy {
        text: String,
    },
    Trace {
        text: String,
    },
}
