select distinct contact_key as key, name, email
from {{ ref('clean_contacts') }}
