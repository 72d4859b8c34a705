#pragma once

#include <array>
#include <string_view>

// The log's lines that `barehand doctor` reads back, to tell what the last app did.
namespace barehand::platform::phrase {

/// An app's first line: kStart VERSION kInApp NAME kAsProgram PROGRAM kLayersBelow NAMES
inline constexpr std::string_view kStart = "Barehand ";
inline constexpr std::string_view kInApp = " in \"";
inline constexpr std::string_view kAsProgram = "\" (";
inline constexpr std::string_view kLayersBelow = "); layers below: ";

// Each of these begins a line.
inline constexpr std::string_view kEngine = "its engine is: ";
inline constexpr std::string_view kNotEnabled = "this app has not been enabled";
inline constexpr std::string_view kSwitchedOff = "\"enabled\" is false for this app";
inline constexpr std::string_view kTracking = "tracking hands on ";
inline constexpr std::string_view kSuggested = "the app suggested: ";
inline constexpr std::string_view kNoneChosen = "no controller that the app suggested can be emulated";
inline constexpr std::string_view kNotEmulating = "the settings make no controller from either hand";
inline constexpr std::string_view kNotTracking = "no hands are tracked yet: ";

/// For the left hand and the right: kPresented PROFILE [kUnreached GESTURES]
inline constexpr std::array<std::string_view, 2> kPresented{"the bare left hand is presented as ",
                                                            "the bare right hand is presented as "};
inline constexpr std::string_view kUnreached = "; no action is reached by ";

}  // namespace barehand::platform::phrase
