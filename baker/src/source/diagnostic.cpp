#include "kiln/baker/diagnostic.hpp"
