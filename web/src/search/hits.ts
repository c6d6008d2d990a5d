export const adIdIn = (text: string) => text.match(/[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}/i)?.[0];
