//! The host itself.

use std::error::Error;
use std::num::NonZero;
use std::time::{Duration, Instant};

use stage::host::{Driver, Host, HostError};
use stage::soft::SoftRenderer;
use winit::event::{Event::WindowEvent as OfWindow, WindowEvent};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::{dpi::PhysicalSize, event_loop::EventLoopBuilder, window::Window};

use super::events::translate;

/// Shows a game's picture with no GPU.
pub(crate) struct SoftHost(pub(crate) EventLoopBuilder<()>);

impl Host for SoftHost {
    fn run(mut self, driver: Driver) -> Result<(), HostError> {
        play(&mut self.0, driver).map_err(|error| match error.downcast() {
            Ok(from_driver) => *from_driver,
            Err(from_window) => HostError::NoWindow(from_window.to_string()),
        })
    }
}

#[expect(deprecated, reason = "winit's closures keep the loop in one piece")]
fn play(builder: &mut EventLoopBuilder<()>, mut driver: Driver) -> Result<(), Box<dyn Error>> {
    let (mut events, size) = (builder.build()?, driver.settings().size.to_pixels(1.0));
    let wanted = Window::default_attributes().with_title(&driver.settings().title);
    let window = events.create_window(wanted.with_inner_size(PhysicalSize::new(size.x, size.y)))?;
    let mut surface = softbuffer::Surface::new(&softbuffer::Context::new(&window)?, &window)?;
    let (mut soft, started, mut wait) = (SoftRenderer::new(), Instant::now(), Duration::ZERO);
    driver.opened(size, window.scale_factor() as f32);
    while !driver.is_over() {
        // softbuffer does not wait for the display, so there is a pause even after a drawn frame.
        std::thread::sleep(wait.max(Duration::from_millis(8)));
        events.pump_events(Some(Duration::ZERO), |event, _| {
            let OfWindow { event, .. } = event else {
                return;
            };
            if event == WindowEvent::RedrawRequested {
                driver.request_frame();
            }
            translate(event).into_iter().for_each(|it| driver.push(it));
        });
        let turn = driver.frame(started.elapsed(), &mut soft)?;
        if let (true, [Some(w), Some(h)]) = (turn.drawn, soft.size().to_array().map(NonZero::new)) {
            surface.resize(w, h)?;
            let mut shown = surface.buffer_mut()?;
            let (pixels, _) = soft.premultiplied_bytes().as_chunks();
            for (to, &[r, g, b, _]) in shown.iter_mut().zip(pixels) {
                *to = u32::from_be_bytes([0, r, g, b]);
            }
            shown.present()?;
        }
        wait = turn.wait;
    }
    Ok(driver.finish(&mut soft)?)
}
