/** The engine's folder, and the name of the IndexedDB database that holds it. Every release must keep it. */
export const DATA_FOLDER = "/upay3food";
