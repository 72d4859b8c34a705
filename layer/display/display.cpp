#include "layer/display/display.h"

#include <algorithm>
#include <cstdio>

#include "layer/runtime/xr_structs.h"
#include "platform/log.h"

namespace barehand::layer {
namespace {

void log_display_off(std::string_view cause) noexcept {
    // No allocation: running out of memory may be the cause.
    std::array<char, 400> text{};
    std::snprintf(text.data(), text.size(), "the display in the headset is off, because %.*s",
                  static_cast<int>(std::min<std::size_t>(cause.size(), 300)), cause.data());
    platform::log(platform::LogLevel::kWarning, text.data());
}

std::vector<std::int64_t> swapchain_formats(const Dispatch& xr, XrSession session) {
    std::uint32_t count = 0;
    check_xr(xr.EnumerateSwapchainFormats(session, 0, &count, nullptr), "xrEnumerateSwapchainFormats");
    std::vector<std::int64_t> formats(count);
    check_xr(xr.EnumerateSwapchainFormats(session, count, &count, formats.data()),
             "xrEnumerateSwapchainFormats");
    return formats;
}

/// The picture's outermost pixels are left out. They are transparent, and keep the compositor's filter from
/// reaching a neighbour in the atlas.
XrCompositionLayerQuad layer_of(const ui::Quad& quad, XrSwapchain swapchain, XrSpace space,
                                const Pose& origin) {
    const ui::Rect& place = ui::kAtlasPlaces[quad.panel];
    const ui::Rect inner = place.inset(1);
    Pose pose = inverse(origin) * quad.pose;
    pose.orientation.normalize();
    return {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
            .layerFlags = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT,
            .space = space,
            .eyeVisibility = XR_EYE_VISIBILITY_BOTH,
            .subImage = {swapchain, {{inner.x, inner.y}, {inner.width, inner.height}}, 0},
            .pose = to_xr(pose),
            .size = {quad.size_m.x() * static_cast<float>(inner.width) / static_cast<float>(place.width),
                     quad.size_m.y() * static_cast<float>(inner.height) / static_cast<float>(place.height)}};
}

}  // namespace

std::unique_ptr<Display> Display::create(const Runtime& runtime, XrSession session,
                                         const XrSessionCreateInfo& info, settings::Watcher& watcher) {
    try {
        // A headless session has no binding, and no formats.
        const std::vector<std::int64_t> offered =
            info.next != nullptr ? swapchain_formats(runtime.xr, session) : std::vector<std::int64_t>();
        if (offered.empty()) {
            return nullptr;
        }
        std::unique_ptr<Graphics> graphics = graphics_for(info.next);
        if (!graphics) {
            throw DisplayFailure("it cannot draw with the app's graphics API");
        }
        XrSystemProperties system{XR_TYPE_SYSTEM_PROPERTIES};
        check_xr(runtime.xr.GetSystemProperties(runtime.instance, info.systemId, &system),
                 "xrGetSystemProperties");
        for (const Graphics::Format& format : graphics->formats()) {
            if (std::ranges::count(offered, format.code) > 0) {
                return std::make_unique<Display>(Atlas(runtime.xr, session, std::move(graphics), format.code),
                                                 watcher, format.layout,
                                                 system.graphicsProperties.maxLayerCount);
            }
        }
        throw DisplayFailure("the runtime offers no 8-bit sRGB swapchain");
    } catch (const std::exception& failure) {
        if (watcher.current()->has_display()) {
            log_display_off(failure.what());
        }
        return nullptr;
    }
}

void Display::turn_off(std::string_view cause) noexcept {
    if (!is_off_.exchange(true)) {
        log_display_off(cause);
        overlay_.ask_to_stop();
    }
}

void Display::before_step(Pipeline& pipeline, RawFrame& raw) {
    try {
        const OverlayThread::Output output =
            is_off_ ? OverlayThread::Output{.resume_count = resume_count_} : overlay_.output();
        if (output.failure) {
            turn_off(*output.failure);
        } else if (std::exchange(resume_count_, output.resume_count) != output.resume_count) {
            raw.resumes = true;
        }
        pipeline.set_menu_open(output.is_menu_open);
    } catch (const std::exception& failure) {
        turn_off(failure.what());
    }
}

void Display::after_step(const Pipeline& pipeline, const RawFrame& raw, Context context) {
    try {
        // A display that is switched off gets one more step, at which it puts everything away.
        if (is_off_ || (!context.settings->has_display() && !was_enabled_)) {
            return;
        }
        ui::Step step{pipeline.cues(raw)};
        if (pipeline.is_menu_open()) {
            step.raw = raw;
            pipeline.diagnose(step.diagnostics);
        }
        post(std::move(step), raw.time, std::move(context));
    } catch (const std::exception& failure) {
        turn_off(failure.what());
    }
}

void Display::without_hands(Time time, const std::optional<Pose>& head, const std::string& obstacle,
                            Context context) {
    try {
        if (!is_off_ && time > posted_at_) {
            post({.cues = {time, head}, .tracking_obstacle = obstacle}, time, std::move(context));
        }
    } catch (const std::exception& failure) {
        turn_off(failure.what());
    }
}

void Display::post(ui::Step step, Time time, Context context) {
    was_enabled_ = context.settings->has_display();
    step.settings = std::move(context.settings);
    step.is_emulating = context.is_emulating;
    step.offers_menu = context.offers_menu;
    step.follows_interruption = std::exchange(was_interrupted_, false);
    if (!context.is_worn) {
        step.cues.head.reset();
    }
    overlay_.post(std::move(step), posted_at_ = time);
}

void Display::on_interruption() {
    was_interrupted_ = true;
    interrupted_at_ = posted_at_.count();
}

bool Display::is_stale(XrTime display_time) const {
    constexpr XrDuration kStaleNs = 100'000'000;
    return last_shown_ && display_time - overlay_.output().time.count() > kStaleNs;
}

void Display::make_quads(const XrFrameEndInfo& info, XrSpace space, const Pose& origin) {
    // Making or destroying a swapchain can stall a frame, so one is kept for the marks that come and go.
    constexpr XrDuration kLingerNs = 60'000'000'000;
    const OverlayThread::Output output = overlay_.output();
    const ui::Composition* composition =
        output.time.count() > interrupted_at_ ? output.composition.get() : nullptr;
    const std::size_t recent_count = std::ranges::max(recent_counts_);
    if (composition == nullptr && recent_count == 0) {
        last_shown_.reset();
        if (info.displayTime - last_shown_at_ > kLingerNs) {
            atlas_.close();
        }
        return;
    }
    last_shown_at_ = info.displayTime;
    const std::size_t room = most_layers_ - std::min(most_layers_, info.layerCount);
    std::span<const ui::Quad> quads;
    if (composition != nullptr) {
        if (room == 0) {
            throw DisplayFailure("the app's own composition layers leave no room");
        }
        last_shown_ = output.composition;
        quads = std::span(composition->quads).first(std::min(room, composition->quads.size()));
    }

    Atlas::Panels wanted;
    wanted.set(ui::kBlankPanel);
    for (const ui::Quad& quad : quads) {
        wanted.set(quad.panel);
    }
    const Atlas::Panels ready = atlas_.update(*last_shown_, wanted);
    for (const ui::Quad& quad : quads) {
        if (ready[quad.panel] && is_well_formed_pose(quad.pose) && quad.size_m.allFinite()) {
            quads_.push_back(layer_of(quad, atlas_.swapchain(), space, origin));
        }
    }
    std::shift_right(recent_counts_.begin(), recent_counts_.end(), 1);
    recent_counts_.front() = quads_.size();
    // Windows Mixed Reality goes on showing a quad that was removed, unless three blank ones follow it.
    while (ready[ui::kBlankPanel] && quads_.size() < std::min(room, recent_count)) {
        quads_.push_back(
            layer_of({ui::kBlankPanel, {}, Vec2::Constant(0.001F)}, atlas_.swapchain(), space, {}));
    }
}

XrResult Display::end_frame(const Runtime& runtime, XrSession session, const XrFrameEndInfo& info,
                            XrSpace space, const Pose& origin) {
    quads_.clear();
    try {
        if (is_off_) {
            last_shown_.reset();
            atlas_.close();
        } else if (info.layerCount == 0 || info.layers != nullptr) {
            make_quads(info, space, origin);
        }
        if (!quads_.empty()) {
            layers_.assign(info.layers, info.layers + info.layerCount);
            for (const XrCompositionLayerQuad& quad : quads_) {
                layers_.push_back(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&quad));
            }
        }
    } catch (const std::exception& failure) {
        turn_off(failure.what());
        quads_.clear();
    }
    if (quads_.empty()) {
        return runtime.xr.EndFrame(session, &info);
    }

    XrFrameEndInfo with_quads = info;
    with_quads.layers = layers_.data();
    with_quads.layerCount = static_cast<std::uint32_t>(layers_.size());
    const XrResult result = runtime.xr.EndFrame(session, &with_quads);
    if (XR_SUCCEEDED(result)) {
        return result;
    }
    // If the app's frame fails in the same way by itself, the fault is the app's own.
    const XrResult untouched = runtime.xr.EndFrame(session, &info);
    if (untouched != result) {
        std::array<char, 80> cause{};
        std::snprintf(cause.data(), cause.size(), "xrEndFrame refused its quads with XrResult %d", result);
        turn_off(cause.data());
    }
    // A runtime that gave the frame up at the first attempt has only dropped it, which an app must bear
    // anyway.
    return untouched == XR_ERROR_CALL_ORDER_INVALID && result != untouched ? XR_SUCCESS : untouched;
}

}  // namespace barehand::layer
