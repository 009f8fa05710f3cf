//! A moving sprite, whose build is timed.

use macroquad::prelude::*;

#[macroquad::main("Hello")]
async fn main() {
    let png = include_bytes!("../../../../examples/assets/star.png");
    let star = Texture2D::from_file_with_format(png, None);
    loop {
        let sway = Vec2::from_angle(get_time() as f32 * 2.0).y;
        let pos = (vec2(screen_width(), screen_height()) - star.size()) / 2.0;
        let params = DrawTextureParams {
            rotation: sway,
            ..DrawTextureParams::default()
        };
        draw_texture_ex(&star, pos.x + sway * 250.0, pos.y, WHITE, params);
        next_frame().await;
    }
}
