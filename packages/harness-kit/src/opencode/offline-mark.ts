/** Set while `npm_config_offline` is the launcher's doing, so that the plugin takes both out again. */
export const OFFLINE_MARK = 'AGENTWORKFORCE_NPM_OFFLINE';
