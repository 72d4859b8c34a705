#pragma once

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
inline constexpr std::string_view kChosen = "bare hands will be: ";
inline constexpr std::string_view kNoneChosen = "no controller that the app suggested can be emulated";
inline constexpr std::string_view kNotEmulating = "the settings make no controller from either hand";
inline constexpr std::string_view kPresented = "bare hands were: ";
inline constexpr std::string_view kNonePresented = "no bare hand became a controller in this session";

}  // namespace barehand::platform::phrase
