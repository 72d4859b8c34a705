#include "trace/writer.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>
#include <initializer_list>
#include <nlohmann/json.hpp>

namespace barehand::trace {
namespace {

template <typename Json>
std::string dumped(const Json& value) {
    // The output is ASCII, so that no control character in a label or a note can reach a terminal.
    return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

/// Builds one line of JSON directly. A frame holds hundreds of floats, which fmt writes in their shortest
/// exact form without building a JSON tree.
class Line {
public:
    void raw(std::string_view text) { text_.append(text); }

    void open(std::string_view name, char bracket) {
        key(name);
        text_.push_back(bracket);
    }
    /// Every value is written with a trailing comma, so this replaces the last comma by the closing bracket.
    void close(char bracket) {
        if (text_[text_.size() - 1] == ',') {
            text_.resize(text_.size() - 1);
        }
        text_.push_back(bracket);
        text_.push_back(',');
    }

    void flag(std::string_view name, bool value) {
        key(name);
        raw(value ? "true," : "false,");
    }
    void flag_unless(bool usual, std::string_view name, bool value) {
        if (value != usual) {
            flag(name, value);
        }
    }
    void text(std::string_view name, std::string_view value) {
        if (!value.empty()) {
            key(name);
            raw(dumped(nlohmann::json(value)));
            raw(",");
        }
    }
    void numbers(std::initializer_list<float> values) {
        for (const float value : values) {
            if (value == 0 && std::signbit(value)) {
                raw("-0.0,");  // "-0" would be read as an integer, and lose its sign.
            } else if (std::isfinite(value)) {
                std::array<char, 32> digits;
                text_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{},"), value));
            } else {
                raw("null,");
            }
        }
    }
    void numbers(const Pose& pose) {
        const auto& [q, p] = pose;
        numbers({p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w()});
    }
    void pose(std::string_view name, const std::optional<Pose>& value) {
        if (value) {
            open(name, '[');
            numbers(*value);
            close(']');
        }
    }
    void inputs(const Inputs& all) {
        open("inputs", '{');
        for (const auto& [path, value] : all.entries()) {
            if (path.find_first_not_of("abcdefghijklmnopqrstuvwxyz_/") == std::string::npos) {
                key(path);
            } else {
                raw(dumped(nlohmann::json(path)) + ":");
            }
            if (is_boolean_input(path) && (value == 0 || value == 1)) {
                raw(value == 1 ? "true," : "false,");
            } else {
                numbers({value});
            }
        }
        close('}');
    }

    void send(std::ostream& out) {
        text_[text_.size() - 1] = '\n';
        out.write(text_.data(), static_cast<std::streamsize>(text_.size()));
    }

private:
    void key(std::string_view name) {
        raw("\"");
        raw(name);
        raw("\":");
    }

    fmt::basic_memory_buffer<char, 8192> text_;
};

void write_device(Line& line, const Device& device) {
    line.open("device", '{');
    line.flag("active", true);
    line.text("profile", device.profile);
    line.pose("grip", device.grip);
    line.pose("aim", device.aim);
    line.flag_unless(true, "position_tracked", device.position_tracked);
    line.inputs(device.inputs);
    line.close('}');
}

void write_controller(Line& line, const SeenController& controller) {
    line.open("controller", '{');
    line.pose("grip", controller.grip);
    line.pose("aim", controller.aim);
    if (const auto& velocity = controller.velocity) {
        line.open("velocity", '[');
        line.numbers({velocity->x(), velocity->y(), velocity->z()});
        line.close(']');
    }
    line.flag("tracked", controller.tracked);
    line.inputs(controller.inputs);
    line.close('}');
}

void write_hand(Line& line, Side side, const Hand& hand) {
    line.open(name_of(side), '{');
    line.flag("active", hand.active);
    line.flag("tracked", hand.tracked);
    if (hand.active) {
        line.open("joints", '[');
        for (const Joint& joint : hand.joints) {
            line.raw("[");
            line.numbers(joint.pose);
            line.numbers({joint.radius_m});
            line.close(']');
        }
        line.close(']');
    }
    line.text("data_source", hand.data_source == DataSource::kController ? "controller" : "");
    line.pose("aim", hand.aim);
    line.flag_unless(false, "orientation_only", hand.orientation_only);
    line.flag_unless(false, "system_gesture", hand.system_gesture);
    line.flag_unless(false, "menu_pressed", hand.menu_pressed);
    line.text("label", hand.label);
    if (hand.device.active) {
        write_device(line, hand.device);
    }
    if (hand.controller.active) {
        write_controller(line, hand.controller);
    }
    line.close('}');
}

}  // namespace

void write(std::ostream& out, const Header& header) {
    nlohmann::ordered_json line{{"format", kFormatName}, {"version", kFormatVersion}};
    if (header.simulated) {
        line["simulated"] = true;
    }
    if (!header.runtime_quirks.empty()) {
        line["runtime_habits"] = header.runtime_quirks;
    }
    for (const auto& [key, note] : header.notes) {
        line.emplace(key, note);
    }
    out << dumped(line) << '\n';
}

void write(std::ostream& out, const Frame& frame) {
    Line line;
    line.raw(fmt::format("{{\"t\":{},", frame.t.count()));
    if (frame.dropped_before > 0) {
        line.raw(fmt::format("\"dropped\":{},", frame.dropped_before));
    }
    line.pose("head", frame.head);
    line.pose("eyes", frame.eyes);
    line.flag_unless(true, "focused", frame.focused);
    line.flag_unless(true, "worn", frame.worn);
    line.flag_unless(false, "resumed", frame.resumed);
    line.pose("recentre", frame.recentre);
    for (const Side side : kSides) {
        write_hand(line, side, frame.hands[side]);
    }
    line.close('}');
    line.send(out);
}

}  // namespace barehand::trace
