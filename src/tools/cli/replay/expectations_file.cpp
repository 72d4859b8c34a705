#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "tools/cli/app/touch_observer.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/replay/expectations.h"
#include "trace/field.h"

namespace barehand::cli {
namespace {

using trace::Field;
using Names = std::vector<std::string_view>;

constexpr std::size_t kLargestExpectationsBytes = 1 << 20;
constexpr double kLargestAmount = 4e9;

/// Rejects unknown keys, because a misspelt key would otherwise be an expectation that can never fail.
void allow_only(const Field& object, const Names& keys) {
    object.expect(object && object->is_object(), "an object");
    for (const auto& [key, value] : object->items()) {
        object[key].expect(std::count(keys.begin(), keys.end(), key) > 0,
                           fmt::format("no such key (only {})", fmt::join(keys, ", ")));
    }
}

std::string one_of(const Field& field, const Names& names) {
    std::string name = field.text();
    field.expect(std::count(names.begin(), names.end(), name) > 0,
                 fmt::format("one of {}", fmt::join(names, ", ")));
    return name;
}

double non_negative_number(const Field& field) {
    field.expect(
        field && field->is_number() && field->get<double>() >= 0 && field->get<double>() <= kLargestAmount,
        "a number from 0 to 4e9");
    return field->get<double>();
}

Side side_from(const Field& entry) {
    return one_of(entry["hand"], {"left", "right"}) == "left" ? kLeft : kRight;
}

template <int Size>
Eigen::Matrix<float, Size, 1> numbers_from(const Field& list) {
    list.expect_list(Size, fmt::format("{} numbers", Size));
    Eigen::Matrix<float, Size, 1> values;
    for (int index = 0; index < Size; ++index) {
        const Field element = list.element(static_cast<std::size_t>(index));
        values[index] = element.number();
        element.expect(std::isfinite(values[index]), "a finite number");
    }
    return values;
}

ExpectedPress press_from(const Field& entry) {
    allow_only(entry, {"hand", "input", "from_s", "to_s"});
    const Side side = side_from(entry);
    Names inputs = app::touch_inputs(side);
    std::erase_if(inputs, [](std::string_view input) { return !app::is_pressable(input); });
    ExpectedPress press{{side, one_of(entry["input"], inputs), non_negative_number(entry["from_s"])},
                        !entry->contains("to_s")};
    if (const Field to = entry["to_s"]) {
        press.to_s = non_negative_number(to);
        to.expect(*press.to_s > press.from_s, "a time after from_s");
    }
    return press;
}

ExpectedPose expected_pose_from(const Field& entry) {
    allow_only(entry, {"hand", "of", "at_s", "position", "orientation"});
    Names subjects{"grip", "aim"};
    subjects.insert(subjects.end(), kJointNames.begin(), kJointNames.end());
    ExpectedPose pose{side_from(entry), non_negative_number(entry["at_s"]), one_of(entry["of"], subjects)};
    if (const Field position = entry["position"]) {
        pose.position = numbers_from<3>(position);
    }
    if (const Field orientation = entry["orientation"]) {
        pose.orientation = Quat(numbers_from<4>(orientation));
        orientation.expect(is_well_formed_pose({*pose.orientation}), "a unit quaternion");
    }
    entry.expect(pose.position || pose.orientation, "a position or an orientation in it");
    return pose;
}

template <typename Entry>
std::vector<Entry> list_from(const Field& list, Entry (*entry_from)(const Field&)) {
    list.expect(list->is_array(), "a list");
    std::vector<Entry> entries;
    entries.reserve(list->size());
    for (std::size_t index = 0; index < list->size(); ++index) {
        entries.push_back(entry_from(list.element(index)));
    }
    return entries;
}

Expectations expectations_from(const Field& root) {
    const Field version = root["version"];
    version.expect(version && version->is_number() && version->get<double>() == 1,
                   "1, the newest that this Barehand reads");
    allow_only(root, {"version", "tolerance", "presses", "poses"});
    Expectations all;
    if (const Field tolerance = root["tolerance"]) {
        allow_only(tolerance, {"time_ms", "position_mm", "angle_deg"});
        const auto read = [&](std::string_view key, double& value) {
            value = tolerance[key] ? non_negative_number(tolerance[key]) : value;
        };
        read("time_ms", all.tolerance_ms);
        read("position_mm", all.tolerance_mm);
        read("angle_deg", all.tolerance_deg);
    }
    if (const Field presses = root["presses"]) {
        all.presses = list_from(presses, press_from);
    }
    if (const Field poses = root["poses"]) {
        all.poses = list_from(poses, expected_pose_from);
    }
    root["presses"].expect(all.presses || !all.poses.empty(), R"(a list, unless there are "poses")");
    return all;
}

}  // namespace

Expectations read_expectations(const std::filesystem::path& path) {
    const auto error = [&](std::string_view problem) {
        return Failure(kBadInput, path.string() + std::string(problem));
    };
    std::string text(kLargestExpectationsBytes + 1, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!file.is_open() || file.bad()) {
        throw error(": cannot be read: " + std::generic_category().message(errno));
    }
    if (!file.eof()) {
        throw error(fmt::format(": is larger than the limit of {} bytes", kLargestExpectationsBytes));
    }
    text.resize(static_cast<std::size_t>(file.gcount()));
    try {
        const auto root = nlohmann::json::parse(text, nullptr, true, true);
        return expectations_from(Field(root));
    } catch (const nlohmann::json::parse_error& failure) {
        const std::string_view before = std::string_view(text).substr(0, failure.byte - 1);
        throw error(fmt::format(":{}: not JSON: {}", 1 + std::count(before.begin(), before.end(), '\n'),
                                trace::syntax_problem(failure)));
    } catch (const nlohmann::json::exception& failure) {
        throw error(": " + trace::syntax_problem(failure));
    } catch (const trace::FieldError& failure) {
        throw error(fmt::format(": {}", failure.what()));
    }
}

}  // namespace barehand::cli
