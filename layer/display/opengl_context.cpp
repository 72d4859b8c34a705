#include "layer/display/opengl_context.h"

#include "layer/display/graphics.h"

// Xlib's macros would spoil any header that came after these.
#ifdef _WIN32
#include <unknwn.h>
#include <windows.h>
#define XR_USE_PLATFORM_WIN32
#else
#include <EGL/egl.h>
#include <GL/glx.h>
#define XR_USE_PLATFORM_EGL
#define XR_USE_PLATFORM_XLIB
#endif
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

/// The function of this name, found by `finder`.
#define BAREHAND_FOUND(finder, name) required_function<decltype(&::name)>(finder(#name), #name)

namespace barehand::layer {
namespace {

template <typename Handle>
std::uintptr_t as_number(Handle handle) {
    return reinterpret_cast<std::uintptr_t>(handle);
}

template <typename Handle>
Handle as_handle(std::uintptr_t number) {
    return reinterpret_cast<Handle>(number);
}

#ifdef _WIN32

class Wgl final : public OpenGlContext {
public:
    explicit Wgl(const XrGraphicsBindingOpenGLWin32KHR& binding)
        : OpenGlContext({binding.hGLRC, nullptr, as_number(binding.hDC)}) {}

    Current current() override {
        return {BAREHAND_FOUND(exported, wglGetCurrentContext)(), nullptr,
                as_number(BAREHAND_FOUND(exported, wglGetCurrentDC)())};
    }

    bool make_current(const Current& wanted) override {
        return BAREHAND_FOUND(exported, wglMakeCurrent)(as_handle<HDC>(wanted.draw_surface),
                                                        static_cast<HGLRC>(wanted.context)) != FALSE;
    }

    /// The library has OpenGL 1.1, and the driver all the rest.
    platform::AnyFunction find(const char* name) override {
        const platform::AnyFunction function = exported(name);
        return function != nullptr ? function
                                   : reinterpret_cast<platform::AnyFunction>(
                                         BAREHAND_FOUND(exported, wglGetProcAddress)(name));
    }

private:
    static platform::AnyFunction exported(const char* name) {
        return platform::find_loaded_function("opengl32.dll", name);
    }
};

#else

class Glx final : public OpenGlContext {
public:
    explicit Glx(const XrGraphicsBindingOpenGLXlibKHR& binding)
        : OpenGlContext({binding.glxContext, binding.xDisplay, binding.glxDrawable, binding.glxDrawable}) {}

    Current current() override {
        return {BAREHAND_FOUND(find, glXGetCurrentContext)(), BAREHAND_FOUND(find, glXGetCurrentDisplay)(),
                BAREHAND_FOUND(find, glXGetCurrentDrawable)(),
                BAREHAND_FOUND(find, glXGetCurrentReadDrawable)()};
    }

    bool make_current(const Current& wanted) override {
        auto* display = static_cast< ::Display*>(wanted.context != nullptr ? wanted.display : own_.display);
        return BAREHAND_FOUND(find, glXMakeContextCurrent)(display, wanted.draw_surface, wanted.read_surface,
                                                           static_cast<GLXContext>(wanted.context)) != 0;
    }

    platform::AnyFunction find(const char* name) override {
        if (look_up_ == nullptr) {
            look_up_ = BAREHAND_FOUND(exported, glXGetProcAddressARB);
        }
        return look_up_(reinterpret_cast<const GLubyte*>(name));
    }

private:
    /// An app links to the whole of OpenGL, or to its GLX part alone.
    static platform::AnyFunction exported(const char* name) {
        const platform::AnyFunction function = platform::find_loaded_function("libGL.so.1", name);
        return function != nullptr ? function : platform::find_loaded_function("libGLX.so.0", name);
    }

    decltype(&::glXGetProcAddressARB) look_up_ = nullptr;
};

/// It needs no surface.
class Egl final : public OpenGlContext {
public:
    explicit Egl(const XrGraphicsBindingEGLMNDX& binding)
        : OpenGlContext({binding.context, binding.display}), look_up_(binding.getProcAddress) {}

    Current current() override {
        const auto surface = BAREHAND_FOUND(find, eglGetCurrentSurface);
        return {BAREHAND_FOUND(find, eglGetCurrentContext)(), BAREHAND_FOUND(find, eglGetCurrentDisplay)(),
                as_number(surface(EGL_DRAW)), as_number(surface(EGL_READ))};
    }

    bool make_current(const Current& wanted) override {
        return BAREHAND_FOUND(find, eglMakeCurrent)(wanted.context != nullptr ? wanted.display : own_.display,
                                                    as_handle<EGLSurface>(wanted.draw_surface),
                                                    as_handle<EGLSurface>(wanted.read_surface),
                                                    wanted.context) == EGL_TRUE;
    }

    platform::AnyFunction find(const char* name) override {
        return look_up_ != nullptr ? look_up_(name) : nullptr;
    }

private:
    decltype(XrGraphicsBindingEGLMNDX::getProcAddress) look_up_;
};

#endif

}  // namespace

std::unique_ptr<OpenGlContext> OpenGlContext::of(const XrBaseInStructure& binding) {
#ifdef _WIN32
    return std::make_unique<Wgl>(reinterpret_cast<const XrGraphicsBindingOpenGLWin32KHR&>(binding));
#else
    if (binding.type == XR_TYPE_GRAPHICS_BINDING_EGL_MNDX) {
        return std::make_unique<Egl>(reinterpret_cast<const XrGraphicsBindingEGLMNDX&>(binding));
    }
    return std::make_unique<Glx>(reinterpret_cast<const XrGraphicsBindingOpenGLXlibKHR&>(binding));
#endif
}

void OpenGlContext::enter() {
    if (current().context != own_.context && !make_current(own_)) {
        throw DisplayFailure("the session's OpenGL context cannot be made current");
    }
}

}  // namespace barehand::layer
