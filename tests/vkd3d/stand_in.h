/* A library with libvkd3d-shader's name, whose results tell who answered a call. */
#ifndef DXLIFT_TESTS_VKD3D_STAND_IN_H
#define DXLIFT_TESTS_VKD3D_STAND_IN_H

enum {
    STAND_IN_SCANNED = 100,
    STAND_IN_COMPILED = 101 /* Only if the scan inside its compile was its own as well. */
};

#endif
