//! Compiled shaders, and their pipelines.

use stage_core::{Blend, RenderError};
use wgpu::{
    BindGroupLayout, BlendComponent, BlendState, Device, RenderPipeline, VertexAttribute,
    VertexFormat,
};

use super::canvas::FORMAT;
use super::recorder::Recorder;
use super::scope::catch;

/// A module whose vertex shader is its only one.
pub(super) struct Program {
    /// What errors call it.
    name: String,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// The stride and the attributes of each vertex buffer.
    buffers: Vec<(u64, Vec<VertexAttribute>)>,
    /// A refusal is kept too, as compiling is slow.
    pipelines: Vec<(Output, Result<RenderPipeline, RenderError>)>,
}

/// What a pipeline draws with, and on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Output {
    /// The name of the fragment shader.
    pub(super) entry: &'static str,
    pub(super) blend: Blend,
    pub(super) format: wgpu::TextureFormat,
    pub(super) samples: u32,
}

impl Output {
    pub(super) fn on_canvas(entry: &'static str, blend: Blend) -> Self {
        Self {
            entry,
            blend,
            format: FORMAT,
            samples: 1,
        }
    }
}

impl Program {
    /// One that is given textures and uniforms. `buffers` has the attributes of each vertex buffer,
    /// which are packed, and numbered from 0 on.
    pub(super) fn new(
        recorder: &Recorder,
        name: &str,
        source: &str,
        buffers: &[&[VertexFormat]],
    ) -> Result<Self, RenderError> {
        let groups = [
            &recorder.bindings.textures_layout,
            &recorder.bindings.uniforms_layout,
        ];
        let mut program = Self::with_groups(&recorder.device, name, source, &groups.map(Some))?;
        let mut locations = 0..;
        for formats in buffers {
            let mut stride = 0;
            let attributes =
                formats
                    .iter()
                    .zip(&mut locations)
                    .map(|(&format, shader_location)| {
                        let offset = stride;
                        stride += format.size();
                        VertexAttribute {
                            format,
                            offset,
                            shader_location,
                        }
                    });
            let attributes = attributes.collect();
            program.buffers.push((stride, attributes));
        }
        Ok(program)
    }

    pub(super) fn with_groups(
        device: &Device,
        name: &str,
        source: &str,
        groups: &[Option<&BindGroupLayout>],
    ) -> Result<Self, RenderError> {
        let compile = || Self {
            name: name.into(),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("stage shader"),
                source: wgpu::ShaderSource::Wgsl(source.into()),
            }),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: groups,
                ..Default::default()
            }),
            buffers: Vec::new(),
            pipelines: Vec::new(),
        };
        catch(device, compile).map_err(|cause| refusal(name, &cause))
    }

    pub(super) fn pipeline(
        &mut self,
        device: &Device,
        output: Output,
    ) -> Result<&RenderPipeline, RenderError> {
        let known = self
            .pipelines
            .iter()
            .position(|(known, _)| *known == output);
        let index = known.unwrap_or(self.pipelines.len());
        if known.is_none() {
            self.pipelines.push((output, self.link(device, output)));
        }
        self.pipelines[index].1.as_ref().map_err(Clone::clone)
    }

    #[cold]
    fn link(&self, device: &Device, output: Output) -> Result<RenderPipeline, RenderError> {
        let buffers = self.buffers.iter().map(|(stride, attributes)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: *stride,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes,
            })
        });
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some("stage pipeline"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(buffers),
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(output.entry),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: output.format,
                    blend: blend_state(output.blend)?,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState {
                count: output.samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        };
        catch(device, || device.create_render_pipeline(&descriptor))
            .map_err(|cause| refusal(&self.name, &cause))
    }
}

fn refusal(name: &str, cause: &str) -> RenderError {
    RenderError::Backend(format!("wgpu cannot compile the shader `{name}`: {cause}"))
}

fn blend_state(blend: Blend) -> Result<Option<BlendState>, RenderError> {
    use wgpu::BlendFactor::{
        Dst, DstAlpha, One, OneMinusSrc, OneMinusSrcAlpha, Src, SrcAlpha, Zero,
    };

    let weigh = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let mut color = match blend {
        Blend::Replace => return Ok(None),
        Blend::Normal => weigh(One, OneMinusSrcAlpha),
        Blend::Add | Blend::Subtract => weigh(One, One),
        Blend::Multiply => weigh(Dst, OneMinusSrcAlpha),
        Blend::Screen => weigh(One, OneMinusSrc),
        Blend::Erase => weigh(Zero, OneMinusSrcAlpha),
        Blend::Mask => weigh(Zero, SrcAlpha),
        Blend::Atop => weigh(DstAlpha, OneMinusSrcAlpha),
        Blend::Light => weigh(Dst, Src),
        other => return Err(RenderError::Unsupported(format!("the blend {other:?}"))),
    };
    if blend == Blend::Subtract {
        color.operation = wgpu::BlendOperation::ReverseSubtract;
    }
    let alpha = match blend {
        Blend::Subtract | Blend::Light => weigh(Zero, One),
        _ => color,
    };
    Ok(Some(BlendState { color, alpha }))
}
