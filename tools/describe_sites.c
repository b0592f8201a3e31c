/* Gives the trainer the features of a lattice, just as the reader works them out. Each request is a
 * Request and then its pixels; each answer is SITE_FEATURES floats for each site. */
#include <stdio.h>

#include "vision/cell/sites.h"

typedef struct {
    int size[AXES], count[AXES];
    float start[AXES], pitch[AXES];
} Request;

static bool answer(const Request *request)
{
    Image image;
    Sites sites = {0};
    if (!image_init(&image, request->size[ACROSS], request->size[DOWN], NULL))
        return false;
    for (int axis = 0; axis < AXES; axis++) {
        sites.edges.count[axis] = request->count[axis];
        for (int i = 0; i <= request->count[axis]; i++)
            sites.edges.at[axis][i] = request->start[axis] + i * request->pitch[axis];
    }
    bool ok =
        fread(image.pixels, sizeof *image.pixels * image.width, image.height, stdin) &&
        sites_describe(&sites, &image) &&
        fwrite(sites.features, SITE_FEATURES * sizeof(float), edges_cells(&sites.edges), stdout) &&
        fflush(stdout) == 0;
    sites_free(&sites);
    image_free(&image);
    return ok;
}

int main(void)
{
    for (Request request; fread(&request, sizeof request, 1, stdin) == 1;)
        if (!answer(&request))
            return 1;
    return 0;
}
