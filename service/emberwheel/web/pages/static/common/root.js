// Where the service is: at its host's root, or under a path prefix.

export const ROOT = new URL("../../", import.meta.url);

/** The whole address of one of the API's paths, such as `/v1/tests`. */
export const addressOf = (path) => new URL(`.${path}`, ROOT).href;
