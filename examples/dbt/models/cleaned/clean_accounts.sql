-- The latest load of each account, without test accounts.
select
    'account-' || account_id as account_key,
    trim(account_name) as name,
    upper(country) as country,
    regexp_split_to_array(sectors, '\s*;\s*') as sectors,
    revenue_thousands * 1000 as revenue
from {{ source('raw', 'accounts') }}
where account_name not like 'TEST %'
qualify row_number() over (partition by account_id order by loaded_at desc) = 1
