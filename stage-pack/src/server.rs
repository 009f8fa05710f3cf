//! A server for trying a folder out. It listens only on this machine, and sends only that folder.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use percent_encoding::percent_decode_str;

use crate::plan::name_inside;
use crate::{Result, cannot};

/// Saves belong to a port, so it should be the same each time.
const USUAL_PORT: u16 = 8000;
const LONGEST_HEAD: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    root: PathBuf,
}

impl Server {
    pub(crate) fn bind(folder: &Path, port: Option<u16>) -> Result<Self> {
        let root = fs::read_dir(folder).and_then(|_| folder.canonicalize());
        let root = root.map_err(cannot("serve", folder))?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let wanted = port.unwrap_or(USUAL_PORT);
        let listener = match bind(wanted) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && port.is_none() => bind(0),
            listener => listener,
        };
        let refused = |cause| format!("cannot listen on port {wanted}: {cause}");
        let listener = listener.map_err(refused)?;
        Ok(Self {
            port: listener.local_addr().map_err(refused)?.port(),
            listener,
            root,
        })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    pub(crate) fn run(&self) {
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // A browser opens connections that it never uses, so none may hold up the rest.
                let work = move || self.answer(&stream).ok();
                thread::Builder::new().spawn_scoped(scope, work).ok();
            }
        });
    }

    fn answer(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let lines = BufReader::new(stream.take(LONGEST_HEAD)).lines();
        let head: Vec<_> = lines
            .take_while(|line| !line.as_ref().is_ok_and(String::is_empty))
            .collect::<io::Result<_>>()?;
        let (status, kind, length, mut body): (_, _, _, Box<dyn Read>) = match self.open(&head) {
            Ok((file, kind)) => ("200 OK", kind, file.metadata()?.len(), Box::new(file)),
            Err(status) => {
                let text = status.as_bytes();
                (status, "text/plain", text.len() as u64, Box::new(text))
            }
        };
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n"
        );
        stream.write_all(reply.as_bytes())?;
        if !head.first().is_some_and(|line| line.starts_with("HEAD ")) {
            io::copy(&mut body, &mut stream)?;
        }
        Ok(())
    }

    /// The file that a request asks for and its type, or the status that refuses it.
    fn open(&self, head: &[String]) -> std::result::Result<(File, &'static str), &'static str> {
        let mut words = head.first().into_iter().flat_map(|line| line.split(' '));
        let (method, target) = words.next().zip(words.next()).ok_or("400 Bad Request")?;
        if !matches!(method, "GET" | "HEAD") {
            return Err("405 Method Not Allowed");
        }
        if !head.iter().any(|line| names_this_machine(line)) {
            return Err("403 Forbidden");
        }
        let found = self.find(target).and_then(|path| {
            let file = File::open(&path).ok()?;
            Some((file, content_type(&path)))
        });
        found.ok_or("404 Not Found")
    }

    fn find(&self, target: &str) -> Option<PathBuf> {
        let path = percent_decode_str(target.split('?').next()?).decode_utf8();
        let mut path = path.ok()?.into_owned();
        if path.ends_with('/') {
            path += "index.html";
        }
        let name = name_inside(path.strip_prefix('/')?.as_ref())?;
        // A link can lead out of the folder too.
        let path = self.root.join(&name).canonicalize().ok()?;
        let hidden = name.split('/').any(|part| part.starts_with('.'));
        (path.starts_with(&self.root) && path.is_file() && !hidden).then_some(path)
    }
}

/// Another site could point a name of its own at this machine, and its pages would then read ours.
fn names_this_machine(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    let host = header.strip_prefix("host:").map(str::trim);
    let name = host.and_then(|host| host.split(':').next());
    matches!(name, Some("localhost" | "127.0.0.1"))
}

fn content_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt" | "md") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("jpg" | "jpeg") => "image/jpeg",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    fn ask(server: &Server, request: &str, host: &str) -> String {
        let mut client = TcpStream::connect(server.listener.local_addr().unwrap()).unwrap();
        write!(client, "{request} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        server.answer(&server.listener.accept().unwrap().0).unwrap();
        io::read_to_string(client).unwrap()
    }

    fn serve(scratch: &Scratch) -> Server {
        Server::bind(&scratch.join("site"), Some(0)).unwrap()
    }

    #[test]
    fn it_sends_files_with_their_types_to_this_machine_alone() {
        let scratch = Scratch::with(&["site/index.html", "site/a b/é.wasm"]);
        let server = serve(&scratch);
        assert!(server.listener.local_addr().unwrap().ip().is_loopback());

        let page = ask(&server, "GET /?seed=1", "localhost:1");
        assert!(page.contains("text/html") && page.ends_with("\r\n\r\nsite/index.html"));
        let code = ask(&server, "HEAD /a%20b/%C3%A9.wasm", "127.0.0.1");
        assert!(code.contains("application/wasm\r\nContent-Length: 16\r\n"));
        assert!(code.ends_with("\r\n\r\n"));
        assert!(ask(&server, "GET /", "localhost.invalid").ends_with("403 Forbidden"));
        assert!(ask(&server, "PUT /", "localhost").ends_with("405 Method Not Allowed"));
    }

    #[test]
    fn nothing_outside_the_folder_is_sent() {
        let scratch = Scratch::with(&["private", "site/a/b", "site/.git/config"]);
        #[cfg(unix)]
        std::os::unix::fs::symlink(scratch.join("private"), scratch.join("site/link")).unwrap();
        let (server, absolute) = (serve(&scratch), scratch.join("private"));
        for target in [
            "/../private",
            "/a/%2e%2e/%2E%2E%2fprivate",
            "/..\\private",
            "../private",
            &format!("/{}", absolute.display()),
            "/link",
            "/.git/config",
            "/a",
            "/%00",
            "/%ff",
        ] {
            let reply = ask(&server, &format!("GET {target}"), "localhost");
            assert!(reply.ends_with("404 Not Found"), "{target}: {reply}");
        }
    }

    #[test]
    fn a_port_that_is_taken_is_named() {
        let scratch = Scratch::with(&["site/a"]);
        let first = serve(&scratch);
        let error = Server::bind(&first.root, Some(first.port)).err().unwrap();
        assert!(error.starts_with(&format!("cannot listen on port {}", first.port)));
    }
}
