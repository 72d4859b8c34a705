#include "display/graphical_game.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "support/simulated_player.h"

namespace barehand::test {

#ifdef _WIN32
// Windows does not say, so a test there must not count on it.
void let_other_threads_finish() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }
#else
void let_other_threads_finish() {
    const auto count_awake = [] {
        int count = 0;
        for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
            std::string status;
            std::getline(std::ifstream(thread.path() / "stat"), status);
            count += !status.empty() && status.substr(status.rfind(')'), 3) != ") S" ? 1 : 0;
        }
        return count;
    };
    // Twice, as one thread may wake another that was looked at before it.
    for (int quiet_looks = 0; quiet_looks < 2;) {
        quiet_looks = count_awake() <= 1 ? quiet_looks + 1 : 0;
        if (quiet_looks == 0) {
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
    }
}
#endif

GraphicalGame::GraphicalGame(app::App& app, TestDevice& device)
    : app_(app),
      device_(device),
      set_(app.make_set("game")),
      trigger_(app.make_action(set_, "trigger", XR_ACTION_TYPE_FLOAT_INPUT)),
      squeeze_(app.make_action(set_, "squeeze", XR_ACTION_TYPE_FLOAT_INPUT)) {
    app.suggest("oculus/touch_controller", {{trigger_, "trigger/value"}, {squeeze_, "squeeze/value"}});
    app.runtime().offer_swapchains(device.offer());
}

void GraphicalGame::start_session(const void* binding) {
    app_.start_session(binding != nullptr ? binding : device_.binding());
    app_.attach({set_});
}

void GraphicalGame::read_input(const trace::Frame& frame) {
    app_.next_frame(frame);
    app_.sync();
    most_trigger = std::max(most_trigger, app_.get_float(trigger_).currentState);
    most_squeeze = std::max(most_squeeze, app_.get_float(squeeze_).currentState);
}

void GraphicalGame::submit() {
    const XrCompositionLayerQuad own{
        .type = XR_TYPE_COMPOSITION_LAYER_QUAD, .space = app_.local, .pose = {{0, 0, 0, 1}}, .size = {1, 1}};
    app_.end_frame({own_layer_count, reinterpret_cast<const XrCompositionLayerBaseHeader*>(&own)});
}

void GraphicalGame::show(std::span<const trace::Frame> frames, const std::function<void()>& after_each) {
    for (const trace::Frame& frame : frames) {
        read_input(frame);
        let_other_threads_finish();
        submit();
        if (after_each) {
            after_each();
        }
        last_frame_ = frame;
    }
}

void GraphicalGame::show_until(const std::function<bool()>& has_caught_up, const std::string& failure,
                               const std::function<void()>& after_each) {
    for (int attempt = 0; !has_caught_up(); ++attempt) {
        if (attempt == 150) {
            throw std::runtime_error(failure);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(attempt));
        trace::Frame next = last_frame_;
        next.t += std::chrono::microseconds(100);
        show(std::span(&next, 1), after_each);
    }
}

std::vector<replay::SubmittedLayer> GraphicalGame::added_layers() const {
    std::vector<replay::SubmittedLayer> layers = app_.runtime().layers();
    const auto own_end =
        layers.begin() + static_cast<std::ptrdiff_t>(std::min(own_layer_count, layers.size()));
    if (layers.size() < own_layer_count ||
        std::any_of(layers.begin(), own_end, [](const auto& layer) { return layer.images != nullptr; })) {
        throw std::runtime_error("the game's own layers did not reach the runtime first");
    }
    return {own_end, layers.end()};
}

std::optional<replay::SubmittedLayer> GraphicalGame::layer_of(ui::PanelId panel) const {
    for (const replay::SubmittedLayer& layer : added_layers()) {
        const auto& [offset, extent] = layer.quad.subImage.imageRect;
        if (ui::Rect{offset.x, offset.y, extent.width, extent.height} == ui::kAtlasPlaces[panel].inset(1)) {
            return layer;
        }
    }
    return std::nullopt;
}

std::vector<std::uint8_t> GraphicalGame::pixels_of(ui::PanelId panel) const {
    const std::optional<replay::SubmittedLayer> layer = layer_of(panel);
    if (!layer) {
        return {};
    }
    const TestDevice::Pixels all = device_.read(*layer->images, layer->image);
    const ui::Rect& place = ui::kAtlasPlaces[panel];
    const int red = all.layout.is_bgra ? 2 : 0;
    std::vector<std::uint8_t> rgba;
    for (int row = 0; row < place.height; ++row) {
        const std::size_t y = all.layout.is_bottom_up ? place.bottom() - 1 - row : place.y + row;
        for (int x = place.x; x < place.right(); ++x) {
            const std::uint8_t* pixel = &all.bytes[(y * all.width + x) * ui::kBytesPerPixel];
            rgba.insert(rgba.end(), {pixel[red], pixel[1], pixel[2 - red], pixel[3]});
        }
    }
    return rgba;
}

void check_read_back(GraphicalGame& game, app::App& app, TestDevice& device) {
    Player player({.rate_hz = 30});
    std::vector<std::pair<std::size_t, std::shared_ptr<const ui::Picture>>> painted;  // by the frame
    player.wait(1);
    painted.emplace_back(player.frames().size(), player.overlay().paint().pictures[ui::kMenuPanel]);
    player.make_diamond();
    // Without hands, the menu stands still.
    player.story.edit(player.now_s(), sim::kForever, [](trace::Frame& frame) { frame.hands = {}; });
    player.wait(1.5);
    painted.emplace_back(player.frames().size(), player.overlay().paint().pictures[ui::kMenuPanel]);

    for (int session = 0; session < 2; ++session) {
        game.start_session();
        const std::vector<std::uintptr_t> state = device.state();
        const auto check_state = [&] {
            if (device.state() != state) {
                throw std::runtime_error("the game's graphics state was changed");
            }
        };
        std::size_t shown = 0;
        for (const auto& [end, picture] : painted) {
            game.show(std::span(player.frames()).first(end).subspan(std::exchange(shown, end)), check_state);
            const std::vector<std::uint8_t>& wanted = picture->bytes;
            game.show_until([&] { return game.pixels_of(ui::kMenuPanel) == wanted; },
                            "the pixels that were read back are not those that were painted", check_state);
        }
        app.destroy_session();
        check_state();
        device.leave_context();
    }
}

bool check_device_loss(GraphicalGame& game, app::App& app, TestDevice& device) {
    Player player({.rate_hz = 30});
    player.wait(1);
    const std::size_t lost_at = player.frames().size();
    player.make(sim::fist());
    player.make_diamond();

    game.start_session();
    game.show(std::span(player.frames()).first(lost_at));
    game.show_until([&] { return game.layer_of(ui::kMenuPanel).has_value(); }, "the card was not shown");
    const bool is_lost = device.lose();
    if (is_lost) {
        game.show(std::span(player.frames()).subspan(lost_at));
        game.show_until([&] { return game.added_layers().empty() && game.most_squeeze > 0.9F; },
                        "the game did not go on by itself after its device was lost");
    }
    app.destroy_session();
    return is_lost;
}

}  // namespace barehand::test
