//! An editor with one file open.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, json};

/// Marks the cursor in a text.
pub const CURSOR: &str = "$0";

pub struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    uri: String,
    counter: i32,
}

impl Editor {
    /// On a new crate that depends on `bt-core`. It returns when the server has loaded that.
    pub fn start() -> Self {
        let root = project();
        let program = std::env::var("RUST_ANALYZER").unwrap_or("rust-analyzer".into());
        let mut server =
            Command::new(program).stderr(Stdio::null()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, replies, uri: format!("file://{}/src/lib.rs", root.display()), counter: 0 };
        editor.request(
            "initialize",
            &json!({
                "rootUri": format!("file://{}", root.display()),
                "capabilities": { "experimental": { "serverStatusNotification": true } },
                "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
            }),
        );
        editor.notify("initialized", json!({}));
        let document = json!({ "uri": editor.uri, "languageId": "rust", "version": 0, "text": "" });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        while !matches!(editor.read(), Message::Notification(status) if status.params["quiescent"] == true) {}
        editor
    }

    /// Replaces the file's text, and asks something at its cursor.
    pub fn ask(&mut self, method: &str, text: &str, mut params: Value) -> Value {
        let (before, after) = text.split_once(CURSOR).unwrap();
        self.counter += 1;
        let document = json!({ "uri": self.uri, "version": self.counter });
        let changes = json!([{ "text": format!("{before}{after}") }]);
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
        let column = before.rsplit('\n').next().unwrap().len();
        params["textDocument"] = json!({ "uri": self.uri });
        params["position"] = json!({ "line": before.matches('\n').count(), "character": column });
        self.request(&format!("textDocument/{method}"), &params)
    }

    fn request(&mut self, method: &str, params: &Value) -> Value {
        loop {
            self.counter += 1;
            self.send(&Request::new(self.counter.into(), method.into(), params).into());
            let response = loop {
                if let Message::Response(response) = self.read() {
                    break response;
                }
            };
            match response.response_result {
                Err(error) if error.code == ErrorCode::ContentModified as i32 => {}
                Err(error) => return json!({ "error": error.message }),
                Ok(result) => return result,
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(&Notification::new(method.into(), params).into());
    }

    fn send(&mut self, message: &Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn read(&mut self) -> Message {
        Message::read(&mut self.replies).unwrap().expect("the server has gone")
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn project() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("edited");
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bt-core");
    let package = "[package]\nname = \"edited\"\nedition = \"2024\"\n[workspace]";
    fs::create_dir_all(root.join("src")).unwrap();
    fs::write(root.join("Cargo.toml"), format!("{package}\n[dependencies]\nbt-core.path = {library:?}\n")).unwrap();
    fs::write(root.join("src/lib.rs"), "").unwrap();
    root
}
