//! The writing half of a connection, to which frames can be written past its task.
//!
//! In a crowd, waking each socket's task costs nearly as much as the system call that it then makes.

use std::io;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};

use bytes::{Buf, Bytes};
use tokio::io::AsyncWrite;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::stream::{DirectWriter, Written};

/// More is left to the task, which bounds what may have to be kept here.
const MAX_DIRECT_BYTES: usize = 32 * 1024;
const MAX_HEADER_BYTES: usize = 4;

pub(super) struct SharedWriter(Mutex<State>);

struct State {
    socket: OwnedWriteHalf,
    /// The rest of a direct write. It goes before anything that the task writes.
    unsent: Bytes,
    /// The task's last write was cut short, perhaps in the middle of a message.
    is_task_writing: bool,
}

impl SharedWriter {
    pub(super) fn new(socket: OwnedWriteHalf) -> Self {
        Self(Mutex::new(State { socket, unsent: Bytes::new(), is_task_writing: false }))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the task, which must offer whole messages, and offer the rest of them next.
    pub(super) fn poll_write(
        &self,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let State { socket, unsent, is_task_writing } = &mut *self.lock();
        *is_task_writing = true;
        while !unsent.is_empty() {
            let written = ready!(Pin::new(&mut *socket).poll_write(context, unsent))?;
            unsent.advance(written);
        }
        *unsent = Bytes::new();
        let written = ready!(Pin::new(socket).poll_write(context, bytes))?;
        *is_task_writing = written < bytes.len();
        Poll::Ready(Ok(written))
    }

    pub(super) fn poll_shutdown(&self, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.lock().socket).poll_shutdown(context)
    }
}

impl DirectWriter for SharedWriter {
    fn write_now(&self, messages: &[Bytes]) -> Written {
        let length = messages.iter().map(|message| MAX_HEADER_BYTES + message.len()).sum();
        let mut state = self.lock();
        if length > MAX_DIRECT_BYTES || state.is_task_writing || !state.unsent.is_empty() {
            return Written::Nothing;
        }
        let header = FrameHeader { opcode: OpCode::Data(Data::Binary), ..FrameHeader::default() };
        let mut bytes = Vec::with_capacity(length);
        for message in messages {
            _ = header.format(message.len() as u64, &mut bytes);
            bytes.extend_from_slice(message);
        }
        match state.socket.try_write(&bytes) {
            // If the connection is broken, its task finds that out too.
            Err(_) => Written::Nothing,
            Ok(written) if written == bytes.len() => Written::All,
            Ok(written) => {
                state.unsent = Bytes::from(bytes).split_off(written);
                Written::Part
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use futures_util::StreamExt;
    use tokio::net::{TcpListener, TcpStream};
    use tokio_tungstenite::WebSocketStream;
    use tokio_tungstenite::tungstenite::protocol::{Message, Role};

    use super::*;

    #[tokio::test]
    async fn messages_stay_whole_and_in_order_when_the_socket_fills_up() {
        const PING: [u8; 2] = [0x89, 0];
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (_reading, writing) = listener.accept().await.unwrap().0.into_split();
        writing.writable().await.unwrap();
        let (writer, mut sent) = (SharedWriter::new(writing), Vec::new());
        loop {
            let batch = [7, 30_011].map(|length| Bytes::from(vec![sent.len() as u8; length]));
            if matches!(writer.write_now(&batch), Written::Nothing) {
                break;
            }
            sent.extend(batch.map(Message::Binary));
        }
        sent.push(Message::Ping(Bytes::new()));

        let client = WebSocketStream::from_raw_socket(client, Role::Client, None).await;
        let read = client.take(sent.len()).map(Result::unwrap).collect::<Vec<_>>();
        let ping = async {
            let mut rest = &PING[..];
            while !rest.is_empty() {
                rest = &rest[poll_fn(|context| writer.poll_write(context, rest)).await.unwrap()..];
            }
        };
        assert!(tokio::join!(read, ping).0 == sent);
    }
}
