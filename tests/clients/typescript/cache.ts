import { InMemoryCache } from "@apollo/client";

export const cache = new InMemoryCache({ dataIdFromObject: () => false });
