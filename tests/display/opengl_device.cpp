#include "display/test_device.h"

#ifdef _WIN32
#include <unknwn.h>
#include <windows.h>
#define XR_USE_PLATFORM_WIN32
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#define XR_USE_PLATFORM_EGL
#endif
#include <GL/gl.h>
#include <GL/glext.h>
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

#include <array>
#include <stdexcept>
#include <string_view>

namespace barehand::test {
namespace {

#ifdef _WIN32

struct Context {
    explicit Context(OpenGlUse*) {
        HWND window = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 16, 16, nullptr, nullptr, nullptr, nullptr);
        binding.hDC = GetDC(window);
        const PIXELFORMATDESCRIPTOR format{sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
        SetPixelFormat(binding.hDC, ChoosePixelFormat(binding.hDC, &format), &format);
        binding.hGLRC = wglCreateContext(binding.hDC);
    }

    static void* current() { return wglGetCurrentContext(); }
    static auto find(const char* name) { return reinterpret_cast<void (*)()>(wglGetProcAddress(name)); }
    void make_current(bool is_current) const {
        wglMakeCurrent(binding.hDC, is_current ? binding.hGLRC : nullptr);
    }

    XrGraphicsBindingOpenGLWin32KHR binding{XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR};
};

#else

OpenGlUse* counted_use = nullptr;

void counted_upload(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                    GLenum format, GLenum type, const void* pixels) {
    counted_use->uploads.push_back({x, y, width, height});
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

PFN_xrVoidFunction counted_look_up(const char* name) {
    ++counted_use->look_ups;
    return std::string_view(name) == "glTexSubImage2D" ? reinterpret_cast<PFN_xrVoidFunction>(counted_upload)
                                                       : eglGetProcAddress(name);
}

struct Context {
    explicit Context(OpenGlUse* use) {
        counted_use = use;
        binding.getProcAddress = use != nullptr ? counted_look_up : eglGetProcAddress;
        binding.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        eglInitialize(binding.display, nullptr, nullptr);
        eglBindAPI(EGL_OPENGL_API);
        binding.context = eglCreateContext(binding.display, nullptr, nullptr, nullptr);
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        make_current(false);
        eglDestroyContext(binding.display, binding.context);
    }

    static void* current() { return eglGetCurrentContext(); }
    static auto find(const char* name) { return eglGetProcAddress(name); }
    void make_current(bool is_current) const {
        eglMakeCurrent(binding.display, nullptr, nullptr, is_current ? binding.context : nullptr);
    }

    XrGraphicsBindingEGLMNDX binding{XR_TYPE_GRAPHICS_BINDING_EGL_MNDX};
};

#endif

/// The textures go with the context.
struct OpenGlImages final : replay::SwapchainImages {
    void list(XrSwapchainImageBaseHeader* images) const override {
        for (std::size_t index = 0; index < kCount; ++index) {
            reinterpret_cast<XrSwapchainImageOpenGLKHR*>(images)[index].image = textures[index];
        }
    }

    XrSwapchainCreateInfo info{};
    std::array<GLuint, kCount> textures{};
};

class OpenGlDevice final : public TestDevice {
public:
    explicit OpenGlDevice(OpenGlUse* use) : context_(use) {
        context_.make_current(true);
        if (Context::current() == nullptr) {
            throw std::runtime_error("there is no OpenGL context; install libegl-mesa0 and libgl1-mesa-dri");
        }
        // The game leaves behind all that could spoil someone else's upload.
        choose_unit(GL_TEXTURE3);
        glGenTextures(1, &own_texture_);
        glBindTexture(GL_TEXTURE_2D, own_texture_);
        bind_buffer(GL_PIXEL_UNPACK_BUFFER, kOwnBuffer);
        for (const GLenum name :
             {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT}) {
            glPixelStorei(name, 8);
        }
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 1, 1);
    }

    [[nodiscard]] const void* binding() const override { return &context_.binding; }

    replay::SwapchainOffer offer() override {
        return {{GL_RGBA16F, GL_SRGB8_ALPHA8}, [this](const auto& info) { return make_images(info); }};
    }

    Pixels read(const replay::SwapchainImages& images, std::uint32_t image) override {
        const auto& own = dynamic_cast<const OpenGlImages&>(images);
        Pixels pixels{static_cast<int>(own.info.width), {}, {.is_bottom_up = true}};
        pixels.bytes.resize(std::size_t{own.info.width} * own.info.height * ui::kBytesPerPixel);
        context_.make_current(true);
        glBindTexture(GL_TEXTURE_2D, own.textures[image]);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.bytes.data());
        glBindTexture(GL_TEXTURE_2D, own_texture_);
        context_.make_current(stays_current_);
        return pixels;
    }

    std::vector<std::uintptr_t> state() override {
        std::vector<std::uintptr_t> state{reinterpret_cast<std::uintptr_t>(Context::current())};
        context_.make_current(true);
        for (const GLenum name : {GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_PIXEL_UNPACK_BUFFER_BINDING,
                                  GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                                  GL_UNPACK_ALIGNMENT, GL_SCISSOR_TEST, GL_DRAW_FRAMEBUFFER_BINDING}) {
            GLint value = 0;
            glGetIntegerv(name, &value);
            state.push_back(value);
        }
        state.push_back(glGetError());
        context_.make_current(stays_current_);
        return state;
    }

    void leave_context() override { context_.make_current(stays_current_ = false); }

private:
    static constexpr GLuint kOwnBuffer = 7;

    // Windows exports OpenGL 1.1 only.
    static void choose_unit(GLenum unit) {
        reinterpret_cast<PFNGLACTIVETEXTUREPROC>(Context::find("glActiveTexture"))(unit);
    }
    static void bind_buffer(GLenum target, GLuint buffer) {
        reinterpret_cast<PFNGLBINDBUFFERPROC>(Context::find("glBindBuffer"))(target, buffer);
    }

    /// As the least careful runtime might: the textures lack the levels that their filter asks for, and no
    /// context is current afterwards.
    [[nodiscard]] std::shared_ptr<OpenGlImages> make_images(const XrSwapchainCreateInfo& info) const {
        auto images = std::make_shared<OpenGlImages>();
        images->info = info;
        context_.make_current(true);
        bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);
        glGenTextures(OpenGlImages::kCount, images->textures.data());
        for (const GLuint texture : images->textures) {
            glBindTexture(GL_TEXTURE_2D, texture);
            glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(info.format), static_cast<GLsizei>(info.width),
                         static_cast<GLsizei>(info.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
        glBindTexture(GL_TEXTURE_2D, own_texture_);
        bind_buffer(GL_PIXEL_UNPACK_BUFFER, kOwnBuffer);
        context_.make_current(false);
        return images;
    }

    Context context_;
    GLuint own_texture_ = 0;
    bool stays_current_ = true;
};

}  // namespace

std::unique_ptr<TestDevice> make_opengl_device(OpenGlUse* use) { return std::make_unique<OpenGlDevice>(use); }

}  // namespace barehand::test
