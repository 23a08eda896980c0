//! What a chat app shows of a link: Open Graph and Twitter tags in the page, and their picture.

use axum::http::header;
use axum::response::IntoResponse;
use bytes::Bytes;
use lifepool_engine::{Size, enlarge_thumbnail};

use super::error::Answer;
use super::jobs::JobPermit;
use super::public_url::PublicUrl;

/// Chat apps show a smaller picture as an icon beside the text.
const PICTURE: Size = Size { width: 1200, height: 630 };

pub(super) struct LinkPreview {
    pub(super) title: String,
    pub(super) description: String,
    /// The server's paths of the page, and of its [`picture`].
    pub(super) page: String,
    pub(super) picture: String,
    /// Search engines are asked to leave it out.
    pub(super) is_unlisted: bool,
}

impl LinkPreview {
    /// `page` with this title in place of its own, and with the tags.
    pub(super) fn add_to(&self, page: &str, PublicUrl(root): &PublicUrl) -> String {
        let [url, picture] = [&self.page, &self.picture].map(|path| format!("{root}{path}"));
        let [width, height] = [PICTURE.width, PICTURE.height].map(|side| side.to_string());
        let tags = [
            ("og:type", "website"),
            ("og:site_name", "Lifepool"),
            ("og:title", &self.title),
            ("og:description", &self.description),
            ("og:url", &url),
            ("og:image", &picture),
            ("og:image:type", "image/png"),
            ("og:image:width", &width),
            ("og:image:height", &height),
            ("twitter:card", "summary_large_image"),
            ("twitter:title", &self.title),
            ("twitter:description", &self.description),
            ("twitter:image", &picture),
        ];
        let mut head = format!("<title>{} · Lifepool</title>", escaped(&self.title));
        for (name, content) in
            tags.into_iter().chain(self.is_unlisted.then_some(("robots", "noindex")))
        {
            let kind = if name.starts_with("og:") { "property" } else { "name" };
            head += &format!("\n    <meta {kind}=\"{name}\" content=\"{}\" />", escaped(content));
        }
        page.replacen("<title>Lifepool</title>", &head, 1)
    }
}

fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.into(), |text, (sign, entity)| text.replace(*sign, entity))
}

/// It is made of a thumbnail, which a world has at hand without being loaded.
pub(super) async fn picture(permit: JobPermit, thumbnail: Bytes) -> Answer<impl IntoResponse> {
    let picture = permit.run(move || enlarge_thumbnail(&thumbnail, PICTURE)).await?;
    Ok(([(header::CONTENT_TYPE, "image/png")], picture))
}
