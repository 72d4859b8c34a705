#pragma once

#include "settings/presets.h"
#include "settings/value.h"

// The menu's files state presets as differences, in "extends" and "without". A whole list would freeze what
// the other files name.
namespace barehand::settings {

/// Whether a file names a preset under `key`, which is one of those two.
bool is_listed(const Json& file, const char* key, std::string_view name);

/// Switches a preset on or off in a file's JSON. One for a game replaces any other for a game.
void state_preset(Json& file, const Preset& preset, bool is_on);

/// Moves a file's choices to the one for all apps, except for the game's preset.
void move_to_shared(Json& own, Json& shared);

}  // namespace barehand::settings
