/* Reading and changing JSON of any shape: what is missing, or of the wrong kind, gives NULL or is left alone. */
#ifndef APP_SCENE_JSON_H
#define APP_SCENE_JSON_H

#include <cJSON.h>
#include <stdbool.h>
#include <string.h>

static inline cJSON *json_member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

/* Its first element. glTF 1 has objects where glTF 2 has arrays, and is left alone. */
static inline cJSON *json_first(const cJSON *object, const char *name) {
    const cJSON *array = json_member(object, name);
    return cJSON_IsArray(array) ? array->child : NULL;
}

static inline void json_set(cJSON *object, const char *name, cJSON *value) {
    if (cJSON_IsObject(object)) cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    if (!cJSON_IsObject(object) || !cJSON_AddItemToObject(object, name, value)) cJSON_Delete(value);
}

static inline bool json_has_text(const cJSON *object, const char *name, const char *text) {
    const char *value = cJSON_GetStringValue(json_member(object, name));
    return value && strcmp(value, text) == 0;
}

static inline cJSON *json_indexed(const cJSON *array, const cJSON *index) {
    return cJSON_IsArray(array) && cJSON_IsNumber(index) ? cJSON_GetArrayItem(array, index->valueint) : NULL;
}

/* It takes the item even if it fails. */
static inline bool json_append(cJSON *array, cJSON *item) {
    if (cJSON_IsArray(array) && cJSON_AddItemToArray(array, item)) return true;
    cJSON_Delete(item);
    return false;
}

#endif
