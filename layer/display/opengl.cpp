// The display's back end for XR_KHR_opengl_enable and XR_MNDX_egl_enable.
#include "layer/display/graphics.h"
#include "layer/display/opengl_context.h"

#include <GL/glcorearb.h>
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

#include <array>
#include <utility>

// clang-format off
#define BAREHAND_OPENGL_FUNCTIONS(X) \
    X(GetIntegerv, PFNGLGETINTEGERVPROC) X(PixelStorei, PFNGLPIXELSTOREIPROC) X(BindBuffer, PFNGLBINDBUFFERPROC) \
    X(GenTextures, PFNGLGENTEXTURESPROC) X(DeleteTextures, PFNGLDELETETEXTURESPROC) \
    X(BindTexture, PFNGLBINDTEXTUREPROC) X(TexParameteri, PFNGLTEXPARAMETERIPROC) \
    X(TexStorage2D, PFNGLTEXSTORAGE2DPROC) X(TexSubImage2D, PFNGLTEXSUBIMAGE2DPROC) \
    X(CopyImageSubData, PFNGLCOPYIMAGESUBDATAPROC)
// clang-format on

namespace barehand::layer {
namespace {

struct OpenGlFunctions {
#define BAREHAND_MEMBER(name, Type) Type name = nullptr;
    BAREHAND_OPENGL_FUNCTIONS(BAREHAND_MEMBER)
#undef BAREHAND_MEMBER
};

/// Sets all the state that an upload depends on to its defaults, for as long as it lives.
class UploadState {
public:
    explicit UploadState(const OpenGlFunctions& gl) : gl_(gl) {
        gl_.GetIntegerv(GL_TEXTURE_BINDING_2D, &texture_);
        gl_.GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer_);
        gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (auto& [name, value] : unpacking_) {
            gl_.GetIntegerv(name, &value);
            gl_.PixelStorei(name, 0);
        }
    }
    UploadState(const UploadState&) = delete;
    UploadState& operator=(const UploadState&) = delete;

    ~UploadState() {
        gl_.BindTexture(GL_TEXTURE_2D, texture_);
        gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
        for (const auto& [name, value] : unpacking_) {
            gl_.PixelStorei(name, value);
        }
    }

private:
    const OpenGlFunctions& gl_;
    GLint texture_ = 0;
    GLint buffer_ = 0;
    // Rows are whole tiles, which suits any alignment.
    std::array<std::pair<GLenum, GLint>, 3> unpacking_{
        {{GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0}, {GL_UNPACK_SKIP_PIXELS, 0}}};
};

/// It never calls glGetError, which would take the app's own errors from it.
class OpenGl final : public Graphics {
public:
    explicit OpenGl(std::unique_ptr<OpenGlContext> context) : context_(std::move(context)) {}

    [[nodiscard]] std::vector<Format> formats() const override {
        return {{GL_SRGB8_ALPHA8, {.is_bottom_up = true}}};
    }

    /// A runtime may leave another context current after any of its calls, so each use enters again.
    void with_context(const std::function<void()>& work) override {
        const OpenGlContext::Current before = context_->current();
        const auto restore = [&] {
            if (context_->current() != before) {
                context_->make_current(before);
            }
        };
        try {
            context_->enter();
            work();
        } catch (...) {
            restore();
            throw;
        }
        restore();
    }

    void open(const Swapchain& swapchain) override {
        images_ = swapchain.images<XrSwapchainImageOpenGLKHR>(XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR);
        context_->enter();
#define BAREHAND_FIND(name, Type) gl_.name = required_function<Type>(context_->find("gl" #name), "gl" #name);
        BAREHAND_OPENGL_FUNCTIONS(BAREHAND_FIND)
#undef BAREHAND_FIND
        const UploadState state(gl_);
        for (const XrSwapchainImageOpenGLKHR& image : images_) {
            // A copy fails for a texture that could have further levels and lacks them.
            gl_.BindTexture(GL_TEXTURE_2D, image.image);
            gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        }
        gl_.GenTextures(1, &texture_);
        gl_.BindTexture(GL_TEXTURE_2D, texture_);
        gl_.TexStorage2D(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, swapchain.width, swapchain.height);
    }

    bool is_ready() override { return true; }

    void draw(std::span<const Upload> uploads, std::uint32_t image,
              std::span<const ui::Rect> shown) override {
        context_->enter();
        const UploadState state(gl_);
        gl_.BindTexture(GL_TEXTURE_2D, texture_);
        for (const auto& [place, pixels, row_bytes] : uploads) {
            gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(row_bytes / ui::kBytesPerPixel));
            gl_.TexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, place.width, place.height, GL_RGBA,
                              GL_UNSIGNED_BYTE, pixels);
        }
        for (const ui::Rect& rect : shown) {
            gl_.CopyImageSubData(texture_, GL_TEXTURE_2D, 0, rect.x, rect.y, 0, images_.at(image).image,
                                 GL_TEXTURE_2D, 0, rect.x, rect.y, 0, rect.width, rect.height, 1);
        }
    }

    void close() noexcept override {
        if (texture_ != 0) {
            gl_.DeleteTextures(1, &texture_);
            texture_ = 0;
        }
    }

private:
    std::unique_ptr<OpenGlContext> context_;
    OpenGlFunctions gl_;
    std::vector<XrSwapchainImageOpenGLKHR> images_;
    GLuint texture_ = 0;
};

}  // namespace

std::unique_ptr<Graphics> make_opengl_graphics(const XrBaseInStructure& binding) {
    return std::make_unique<OpenGl>(OpenGlContext::of(binding));
}

}  // namespace barehand::layer
