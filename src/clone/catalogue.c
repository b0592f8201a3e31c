/* Gathers the profiles from the user's folder and the shipped one. */
#include "clone/catalogue.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "clone/folders.h"

bool catalogue_user_folder(char folder[PATH_MAX], Error *error)
{
    return folders_path(FOLDER_DATA, "templates", folder, error);
}

static void find_shipped_folder(char folder[PATH_MAX])
{
    const char *chosen = getenv("XSAPPER_TEMPLATES");
    if (chosen && *chosen) {
        snprintf(folder, PATH_MAX, "%s", chosen);
        return;
    }
    char program[PATH_MAX], link[PATH_MAX + sizeof "/.templates"];
    if (realpath("/proc/self/exe", program)) {
        snprintf(link, sizeof link, "%.*s/.templates", (int)(strrchr(program, '/') - program),
                 program);
        if (realpath(link, folder))
            return;
    }
    snprintf(folder, PATH_MAX, "%s", PKGDATADIR "/templates");
}

static const Profile *lookup(const Catalogue *catalogue, const char *name)
{
    for (int i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue->profiles[i].name, name) == 0)
            return &catalogue->profiles[i];
    return NULL;
}

/* Passes over whatever has no clone.ini. */
static bool add_clone(Catalogue *catalogue, const char *parent, const char *name, Error *error)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/" PROFILE_FILE, parent, name);
    if (name[0] == '.' || access(path, F_OK) != 0 || lookup(catalogue, name))
        return true;
    *strrchr(path, '/') = '\0';
    Profile *grown = reallocarray(catalogue->profiles, catalogue->count + 1, sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY(error);
    catalogue->profiles = grown;
    if (!profile_load(&grown[catalogue->count], path, error))
        return false;
    catalogue->count++;
    return true;
}

static bool add_folder(Catalogue *catalogue, const char *folder, Error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return true;
    bool added = true;
    for (const struct dirent *entry; added && (entry = readdir(listing));)
        added = add_clone(catalogue, folder, entry->d_name, error);
    closedir(listing);
    return added;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Profile *)a)->name, ((const Profile *)b)->name);
}

bool catalogue_load(Catalogue *catalogue, Error *error)
{
    *catalogue = (Catalogue){0};
    char own[PATH_MAX], shipped[PATH_MAX];
    find_shipped_folder(shipped);
    if ((catalogue_user_folder(own, NULL) && !add_folder(catalogue, own, error)) ||
        !add_folder(catalogue, shipped, error)) {
        catalogue_free(catalogue);
        return false;
    }
    if (catalogue->count > 0)
        qsort(catalogue->profiles, catalogue->count, sizeof(Profile), compare_names);
    return true;
}

void catalogue_free(Catalogue *catalogue)
{
    for (int i = 0; i < catalogue->count; i++)
        profile_free(&catalogue->profiles[i]);
    free(catalogue->profiles);
    *catalogue = (Catalogue){0};
}

const Profile *catalogue_find(const Catalogue *catalogue, const char *name, Error *error)
{
    const Profile *found = lookup(catalogue, name);
    if (found)
        return found;
    const char **names = calloc(catalogue->count + 1, sizeof *names);
    for (int i = 0; names && i < catalogue->count; i++)
        names[i] = catalogue->profiles[i].name;
    const char *nearest = names ? text_nearest(name, names, catalogue->count) : NULL;
    if (nearest)
        error_set(error, ERROR_INVALID, "unknown clone '%s'; did you mean '%s'?", name, nearest);
    else
        error_set(error, ERROR_INVALID, "unknown clone '%s'; 'xsapper clones' lists them", name);
    free(names);
    return NULL;
}
