barehand_module(action action_table.cpp dpad.cpp handover.cpp input_binding.cpp profile_choice.cpp profiles.cpp
    source_names.cpp USES barehand_hand)
