#include "support/seen.h"

#include <algorithm>

#include "support/test_app.h"
#include "tools/cli/app/touch_observer.h"
#include "trace/reader.h"

namespace barehand::test {

const trace::Frame& Seen::at(double time_s) const {
    const auto later = std::partition_point(frames.begin(), frames.end(), [&](const trace::Frame& frame) {
        return frame.t <= trace::from_seconds(time_s);
    });
    return frames.at(static_cast<std::size_t>(later - frames.begin() - 1));
}

float Seen::input(Side side, std::string_view path, double time_s) const {
    return controller(side, time_s).inputs.find(path).value();
}

std::vector<app::Press> Seen::presses_of(Side side, std::string_view path) const {
    static_cast<void>(frames.at(0).hands[side].controller.inputs.find(path).value());
    std::vector<app::Press> chosen = presses;
    std::erase_if(chosen, [&](const app::Press& press) { return press.side != side || press.input != path; });
    return chosen;
}

std::vector<std::string> Seen::pressed() const {
    std::vector<std::string> names(presses.size());
    std::transform(presses.begin(), presses.end(), names.begin(), [](const app::Press& press) {
        return std::string(name_of(press.side)) + " " + press.input;
    });
    return names;
}

Seen watch(const std::vector<trace::Frame>& frames, const Options& options) {
    TestApp app(options);
    app::TouchObserver observer(app);
    app::PressFinder finder;
    Seen seen;
    for (const trace::Frame& frame : frames) {
        seen.frames.push_back(observer.observe(frame));
        for (const app::Press& press : finder.add(seen.frames.back())) {
            seen.presses.push_back(press);
        }
    }
    seen.presses.insert(seen.presses.end(), finder.held().begin(), finder.held().end());
    std::stable_sort(seen.presses.begin(), seen.presses.end(),
                     [](const app::Press& a, const app::Press& b) { return a.from_s < b.from_s; });
    seen.log = app.log();
    return seen;
}

std::vector<trace::Frame> read_frames(const std::filesystem::path& trace_file) {
    trace::Reader reader(trace_file);
    std::vector<trace::Frame> frames;
    while (auto frame = reader.next()) {
        frames.push_back(std::move(*frame));
    }
    return frames;
}

}  // namespace barehand::test
