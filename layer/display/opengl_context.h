#pragma once

#include <memory>

#include "layer/runtime/dispatch.h"
#include "platform/system.h"

namespace barehand::layer {

/// The OpenGL context that a session was created with, in whichever window system it belongs to. Making one
/// calls no graphics function. Its methods throw DisplayFailure.
class OpenGlContext {
public:
    /// What a thread has current. The meaning of each field is the window system's.
    struct Current {
        void* context = nullptr;
        void* display = nullptr;
        std::uintptr_t draw_surface = 0;
        std::uintptr_t read_surface = 0;

        bool operator==(const Current&) const = default;
    };

    /// For a binding of Xlib, EGL or Win32.
    static std::unique_ptr<OpenGlContext> of(const XrBaseInStructure& binding);

    explicit OpenGlContext(const Current& own) : own_(own) {}
    OpenGlContext(const OpenGlContext&) = delete;
    OpenGlContext& operator=(const OpenGlContext&) = delete;
    virtual ~OpenGlContext() = default;

    /// Makes it current on this thread. In a frame or swapchain call, OpenXR promises that no other has it.
    void enter();
    virtual Current current() = 0;
    /// False if the window system refuses.
    virtual bool make_current(const Current& wanted) = 0;
    /// Call it while the context is current.
    virtual platform::AnyFunction find(const char* name) = 0;

protected:
    Current own_;
};

}  // namespace barehand::layer
