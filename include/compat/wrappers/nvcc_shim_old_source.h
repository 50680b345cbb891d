/* Supplied by nvcc-shim: tells a link that this source needs an older toolkit, and so was built with its defaults. */
#pragma once
static const char nvcc_shim_old_source __attribute__((used)) = 0;
