//! What shaders are given: textures in group 0, and uniforms in group 1.

use std::collections::HashMap;
use std::num::NonZero;

use stage_core::glam::UVec2;
use stage_gpu::MAX_TEXTURES;
use wgpu::{
    AddressMode, BindGroup, BindGroupEntry, BindGroupLayout, BindGroupLayoutEntry, BindingResource,
    BindingType, Device, FilterMode, Queue, Sampler, ShaderStages, TextureView,
};

use super::canvas::Canvas;
use super::uniforms::{CONSTANTS, END, bytes};

/// A call's own textures and its material's, and then one for the odd levels of the screen.
pub(super) const UNITS: usize = MAX_TEXTURES + 1;
/// How many frames an unused group is kept. It keeps its textures alive.
const PATIENCE: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sampling {
    Nearest,
    Linear,
    /// For materials, which can magnify an error in filtering.
    Precise,
}

/// The textures of a call. A unit with none is white.
pub(super) type Units = [Option<(TextureView, Sampling)>; UNITS];

/// The units of a call that reads one texture.
pub(super) fn only(canvas: &Canvas, sampling: Sampling) -> Units {
    let mut units = Units::default();
    units[0] = Some((canvas.view.clone(), sampling));
    units
}

pub(super) struct Bindings {
    device: Device,
    pub(super) textures_layout: BindGroupLayout,
    pub(super) uniforms_layout: BindGroupLayout,
    /// One for each [`Sampling`].
    samplers: [Sampler; 3],
    white: Canvas,
    /// With the frame in which each was last used.
    groups: HashMap<Units, (BindGroup, u64)>,
    frame: u64,
}

impl Bindings {
    pub(super) fn new(device: &Device, queue: &Queue) -> Self {
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let unit = [
            texture,
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let uniforms = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        // Mesa's software driver filters in eight bits unless a texture is mirrored. Shaders keep
        // their reads inside the edge, so the mirror is never seen.
        let precise = match device.adapter_info().name.starts_with("llvmpipe") {
            true => AddressMode::MirrorRepeat,
            false => AddressMode::ClampToEdge,
        };
        Self {
            device: device.clone(),
            textures_layout: layout(device, ShaderStages::FRAGMENT, &unit.repeat(UNITS)),
            uniforms_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[uniforms; 2]),
            samplers: [
                sampler(device, FilterMode::Nearest, AddressMode::ClampToEdge),
                sampler(device, FilterMode::Linear, AddressMode::ClampToEdge),
                sampler(device, FilterMode::Linear, precise),
            ],
            white: Canvas::with_texels(device, queue, UVec2::ONE, &[255; 4]),
            groups: HashMap::new(),
            frame: 0,
        }
    }

    /// The group of `units`, which is kept for later frames.
    pub(super) fn textures(&mut self, units: &Units) -> BindGroup {
        if let Some((group, last_used)) = self.groups.get_mut(units) {
            *last_used = self.frame;
            return group.clone();
        }
        let group = self.textures_once(units);
        (self.groups).insert(units.clone(), (group.clone(), self.frame));
        group
    }

    pub(super) fn textures_once(&self, units: &Units) -> BindGroup {
        let resources = units.iter().flat_map(|unit| {
            let (view, sampling) = match unit {
                Some((view, sampling)) => (view, *sampling),
                None => (&self.white.view, Sampling::Nearest),
            };
            [
                BindingResource::TextureView(view),
                BindingResource::Sampler(&self.samplers[sampling as usize]),
            ]
        });
        group(&self.device, &self.textures_layout, resources)
    }

    pub(super) fn end_frame(&mut self) {
        self.frame += 1;
        (self.groups).retain(|_, (_, last_used)| self.frame - *last_used <= PATIENCE);
    }

    pub(super) fn forget(&mut self) {
        self.groups.clear();
    }
}

/// The group that reads a call's uniforms from anywhere in `buffer`. Its two offsets are equal.
pub(super) fn uniforms_in(
    device: &Device,
    layout: &BindGroupLayout,
    buffer: &wgpu::Buffer,
) -> BindGroup {
    let resources = [0..CONSTANTS, CONSTANTS..END].map(|part| {
        BindingResource::Buffer(wgpu::BufferBinding {
            buffer,
            offset: bytes(part.start),
            size: NonZero::new(bytes(part.len())),
        })
    });
    group(device, layout, resources)
}

fn layout(device: &Device, visibility: ShaderStages, types: &[BindingType]) -> BindGroupLayout {
    let entries = (0..).zip(types).map(|(binding, &ty)| BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("stage bindings"),
        entries: &Vec::from_iter(entries),
    })
}

fn group<'a>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entries = (0..)
        .zip(resources)
        .map(|(binding, resource)| BindGroupEntry { binding, resource });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("stage bindings"),
        layout,
        entries: &Vec::from_iter(entries),
    })
}

fn sampler(device: &Device, filter: FilterMode, edge: AddressMode) -> Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edge,
        address_mode_v: edge,
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    })
}
