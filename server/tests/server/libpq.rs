//! Connecting to PostgreSQL as `psql` does, and through PgBouncer.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::support::*;

/// Makes `NAME.crt` and `NAME.key`. Without an extension it is of version 1 in OpenSSL up to 3.1,
/// as in PostgreSQL's manual.
fn certificate(
    folder: &Path,
    name: &str,
    common_name: &str,
    issuer: Option<&str>,
    extension: &str,
) {
    let key = format!(
        "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout {name}.key -subj /CN={common_name}"
    );
    fs::write(folder.join("extension"), extension).unwrap();
    let extension = if extension.is_empty() { "" } else { "-extfile extension" };
    let script = match issuer {
        None => format!("openssl req -x509 {key} -out {name}.crt"),
        Some(it) => format!(
            "openssl req -new {key} | openssl x509 -req -CA {it}.crt -CAkey {it}.key -set_serial 2 {extension} -out {name}.crt \
             && cat {it}.crt >>{name}.crt"
        ),
    };
    let output = Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[tokio::test]
async fn every_kind_of_certificate_is_accepted_or_refused_as_psql_does() {
    let (cluster, folder) = (Cluster::new(), TempDir::new().unwrap());
    let make = |name, common_name, issuer, extension| {
        certificate(folder.path(), name, common_name, issuer, extension)
    };
    make("root", "root", None, "");
    make("foreign", "root", None, "");
    make("middle", "middle", Some("root"), "basicConstraints=CA:TRUE");
    make("client", "lifepool", Some("root"), "");
    make("old", "localhost", Some("middle"), "");
    make("forged", "localhost", Some("client"), "");
    make("common", "localhost", Some("root"), "basicConstraints=CA:FALSE");
    make("other", "localhost", Some("root"), "subjectAltName=DNS:db.example");
    make("own", "db.example", None, "");
    let text = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let url = cluster.database.url().replace("127.0.0.1", "localhost");
    let connects = async |query: &str, variables: &[(&str, &str)]| {
        let (url, variables) =
            (format!("{url}?{query}"), [("HOME", "/nowhere")].iter().chain(variables).copied());
        let (mut psql, mut ours) = (Command::new(program("psql")), lifepool());
        let by_psql = psql
            .args(["-Xw", "-c", "", &url])
            .envs(variables.clone())
            .current_dir(&folder)
            .output()
            .unwrap();
        let output = ours
            .args(["migrate", &url, "target"])
            .envs(variables)
            .current_dir(&folder)
            .output()
            .await
            .unwrap();
        let has_connected =
            String::from_utf8_lossy(&output.stderr).contains("no Lifepool server has used it");
        assert_eq!(has_connected, by_psql.status.success(), "{query}: {output:?} {by_psql:?}");
        has_connected
    };

    assert!(connects("", &[("PGSSLMODE", "prefer")]).await);
    assert!(!connects("", &[("PGSSLMODE", "verify-full"), ("PGSSLROOTCERT", "root.crt")]).await);
    for (name, root, version, expected) in [
        ("old", "root", "TLSv1.2", [true, true]),
        ("old", "root", "TLSv1.3", [true, true]),
        ("forged", "root", "TLSv1.3", [false, false]),
        ("common", "root", "TLSv1.3", [true, true]),
        ("other", "root", "TLSv1.3", [true, false]),
        ("own", "own", "TLSv1.3", [true, false]),
    ] {
        let settings = format!("ssl_max_protocol_version = '{version}'");
        cluster.database.use_tls(
            [&text(&format!("{name}.crt")), &text(&format!("{name}.key")), &text("root.crt")],
            "trust",
            &settings,
        );
        assert!(connects("", &[]).await, "{name}");
        assert!(!connects("sslmode=require&sslrootcert=foreign.crt", &[]).await, "{name}");
        let [lenient, strict] =
            ["require", "verify-full"].map(|mode| format!("sslmode={mode}&sslrootcert={root}.crt"));
        assert_eq!(
            [connects(&lenient, &[]).await, connects(&strict, &[]).await],
            expected,
            "{name}"
        );
    }
    cluster.database.use_tls([&text("old.crt"), &text("old.key"), &text("root.crt")], "cert", "");
    assert!(!connects("sslmode=require", &[]).await);
    assert!(connects("sslcert=client.crt&sslkey=client.key", &[]).await);
}

#[tokio::test]
async fn in_a_cluster_nodes_work_through_pgbouncer_in_transaction_mode() {
    let cluster = Cluster::new();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    // Its connections take turns, and are reset after every transaction.
    let settings = format!(
        "[databases]\npostgres = host=127.0.0.1 port={} user=lifepool\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n\
         server_round_robin = 1\nserver_reset_query_always = 1\n",
        cluster.database.port()
    );
    cluster.database.write("pgbouncer.ini", &settings);
    let mut command = tokio::process::Command::from(cluster.database.command("pgbouncer"));
    let _pooler =
        command.arg("pgbouncer.ini").stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    eventually(async || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()).await;

    let url = format!("postgres://lifepool@127.0.0.1:{port}/postgres");
    let variables = [("LIFEPOOL_DATABASE", &*url)];
    let (first, second) =
        tokio::join!(cluster.node_with(&variables), cluster.node_with(&variables));
    let world = first.api.paused_world().await;
    world.intend(json!(line(4, [0, 0], [3, 0]))).await.ok();
    let world = world.on(second.api.address);
    world.intend(json!(line(4, [0, 1], [0, 1]))).await.ok();
    first.end_with("TERM").await;
    assert!(world.cells().await.ends_with("\n4D$D!\n"));
    assert!(second.api.get("/api/worlds").await.ok().text().contains(&world.id));
}
