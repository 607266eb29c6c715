// The functions of OpenGL and OpenGL ES that we call, found through the caller's loader.
#ifndef CEL_GL_API_H
#define CEL_GL_API_H

#include "base/error.h"

#include <celfuse/gl.h>

#include <GL/glcorearb.h>

#undef MemoryBarrier // of windows.h

// clang-format off
#define GL_COMMON_FUNCTIONS(X)                                                                     \
    X(ACTIVETEXTURE, ActiveTexture)             X(ATTACHSHADER, AttachShader)                      \
    X(BINDBUFFER, BindBuffer)                   X(BINDFRAMEBUFFER, BindFramebuffer)                \
    X(BINDRENDERBUFFER, BindRenderbuffer)       X(BINDSAMPLER, BindSampler)                        \
    X(BINDTEXTURE, BindTexture)                 X(BINDVERTEXARRAY, BindVertexArray)                \
    X(BLITFRAMEBUFFER, BlitFramebuffer)         X(BUFFERDATA, BufferData)                          \
    X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus)                                              \
    X(COLORMASK, ColorMask)                     X(COMPILESHADER, CompileShader)                    \
    X(CREATEPROGRAM, CreateProgram)             X(CREATESHADER, CreateShader)                      \
    X(DELETEBUFFERS, DeleteBuffers)             X(DELETEFRAMEBUFFERS, DeleteFramebuffers)          \
    X(DELETEPROGRAM, DeleteProgram)             X(DELETESHADER, DeleteShader)                      \
    X(DELETETEXTURES, DeleteTextures)           X(DELETEVERTEXARRAYS, DeleteVertexArrays)          \
    X(DEPTHMASK, DepthMask)                     X(DISABLE, Disable)                                \
    X(DRAWARRAYS, DrawArrays)                   X(DRAWBUFFERS, DrawBuffers)                        \
    X(ENABLE, Enable)                           X(FINISH, Finish)                                  \
    X(FRAMEBUFFERRENDERBUFFER, FramebufferRenderbuffer)                                            \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)                                                  \
    X(FRAMEBUFFERTEXTURELAYER, FramebufferTextureLayer)                                            \
    X(GENBUFFERS, GenBuffers)                   X(GENFRAMEBUFFERS, GenFramebuffers)                \
    X(GENTEXTURES, GenTextures)                 X(GENVERTEXARRAYS, GenVertexArrays)                \
    X(GETBOOLEANV, GetBooleanv)                 X(GETERROR, GetError)                              \
    X(GETFLOATV, GetFloatv)                     X(GETINTEGERV, GetIntegerv)                        \
    X(GETFRAMEBUFFERATTACHMENTPARAMETERIV, GetFramebufferAttachmentParameteriv)                    \
    X(GETRENDERBUFFERPARAMETERIV, GetRenderbufferParameteriv)                                      \
    X(GETSTRING, GetString)                     X(GETSTRINGI, GetStringi)                          \
    X(GETTEXLEVELPARAMETERIV, GetTexLevelParameteriv)                                              \
    X(GETTEXPARAMETERIV, GetTexParameteriv)     X(GETUNIFORMLOCATION, GetUniformLocation)          \
    X(ISENABLED, IsEnabled)                     X(ISFRAMEBUFFER, IsFramebuffer)                    \
    X(ISPROGRAM, IsProgram)                     X(GETPROGRAMIV, GetProgramiv)                      \
    X(ISTEXTURE, IsTexture)                     X(LINKPROGRAM, LinkProgram)                        \
    X(MAPBUFFERRANGE, MapBufferRange)           X(PIXELSTOREI, PixelStorei)                        \
    X(READBUFFER, ReadBuffer)                   X(READPIXELS, ReadPixels)                          \
    X(SHADERSOURCE, ShaderSource)               X(STENCILMASKSEPARATE, StencilMaskSeparate)        \
    X(TEXIMAGE2D, TexImage2D)                   X(TEXPARAMETERI, TexParameteri)                    \
    X(TEXSUBIMAGE2D, TexSubImage2D)             X(UNIFORM1I, Uniform1i)                            \
    X(UNMAPBUFFER, UnmapBuffer)                 X(USEPROGRAM, UseProgram)                          \
    X(VIEWPORT, Viewport)
#define GL_DESKTOP_FUNCTIONS(X)                                                                    \
    X(GETTEXIMAGE, GetTexImage)                 X(POLYGONMODE, PolygonMode)
// On the desktop, and since OpenGL ES 3.2.
#define GL_INDEXED_FUNCTIONS(X)                                                                    \
    X(COLORMASKI, ColorMaski)                   X(DISABLEI, Disablei)                              \
    X(ENABLEI, Enablei)
// Since OpenGL 4.3, and in OpenGL ES.
#define GL_COMPUTE_FUNCTIONS(X)                                                                    \
    X(BINDBUFFERBASE, BindBufferBase)           X(BINDBUFFERRANGE, BindBufferRange)                \
    X(BINDIMAGETEXTURE, BindImageTexture)       X(BUFFERSUBDATA, BufferSubData)                    \
    X(DELETESAMPLERS, DeleteSamplers)           X(DISPATCHCOMPUTE, DispatchCompute)                \
    X(GENSAMPLERS, GenSamplers)                 X(GETBOOLEANI_V, GetBooleani_v)                    \
    X(GETINTEGER64I_V, GetInteger64i_v)         X(GETINTEGERI_V, GetIntegeri_v)                    \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog)                                                        \
    X(GETSHADERINFOLOG, GetShaderInfoLog)       X(GETSHADERIV, GetShaderiv)                        \
    X(MEMORYBARRIER, MemoryBarrier)             X(SAMPLERPARAMETERI, SamplerParameteri)            \
    X(TEXSTORAGE2D, TexStorage2D)
// clang-format on

// A function that the context lacks is NULL.
typedef struct {
#define GL_API_MEMBER(TYPE, name) PFNGL##TYPE##PROC name;
    GL_COMMON_FUNCTIONS(GL_API_MEMBER)
    GL_DESKTOP_FUNCTIONS(GL_API_MEMBER)
    GL_INDEXED_FUNCTIONS(GL_API_MEMBER)
    GL_COMPUTE_FUNCTIONS(GL_API_MEMBER)
#undef GL_API_MEMBER
    PFNGLVIEWPORTINDEXEDFVPROC ViewportIndexedfv; // since OpenGL 4.1
    bool es, compatibility;
    bool debug_output, clip_control, srgb_control, parallel_compile;
} GlApi;

// Fails unless a context of OpenGL 3.3 or OpenGL ES 3.1, or a later one, is current.
cel_status gl_api_load(GlApi *gl, cel_gl_loader loader, cel_error *error);

GLuint gl_integer(const GlApi *gl, GLenum name);

// Between these, the caller's debug callback hears nothing. The second takes what the first gave.
bool gl_mute(const GlApi *gl);
void gl_unmute(const GlApi *gl, bool debugging);

// Fails if GL has recorded errors, and clears them. `doing` completes "OpenGL failed while ...".
cel_status gl_check(const GlApi *gl, const char *doing, cel_error *error);

#endif
