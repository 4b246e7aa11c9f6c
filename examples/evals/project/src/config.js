export function readConfig(env) {
  return {
    port: Number(env.SHOP_PORT ?? 8080),
    currency: env.SHOP_CURRENCY ?? 'EUR',
    dataDir: env.SHOP_DATA_DIR ?? '/var/lib/shop',
  };
}
